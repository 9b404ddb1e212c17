"""The `proscenium` command."""

import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from proscenium.serving.outages import explain


def main() -> None:
    gc.set_threshold(10_000)  # At Python's 700, a sixth of starting up goes on collecting.
    try:
        # Left to Django, a fault in the settings is a traceback or an "Unknown command".
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "proscenium.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(explain(error))
    except KeyboardInterrupt:
        sys.exit(130)
