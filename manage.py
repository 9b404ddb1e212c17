#!/usr/bin/env python
"""Django's usual entry point; the `proscenium` command is the same thing."""

from proscenium.cli import main

if __name__ == "__main__":
    main()
