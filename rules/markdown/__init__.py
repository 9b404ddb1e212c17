"""The one Markdown of talk, Scenes, notes, handouts, recaps and Packs, as safe HTML.

`parser.py` lists the plugins, each a file of its own, and `cleaning.py` the HTML that may come out.
"""

from rules.markdown.plain import plain_words
from rules.markdown.rendering import render_markdown, render_with_secrets, tables_in
from rules.markdown.setting import Rolling, Setting

__all__ = [
    "Rolling",
    "Setting",
    "plain_words",
    "render_markdown",
    "render_with_secrets",
    "tables_in",
]
