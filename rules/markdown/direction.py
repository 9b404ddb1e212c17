"""Each block runs in the direction of its own text.

A browser works out `dir="auto"` from the text that has no `dir` of its own. So the first block
inside another gets none, and decides for both. A table's cells get none, and decide its columns.
"""

from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from rules.markdown.setting import NOWHERE, setting_of

_IN_A_TABLE = {"thead", "tbody", "tr", "th", "td"}


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.push("direction", _direct)


def _direct(state: StateCore) -> None:
    # An open trade holds a checksum of its items' HTML, so a Pack's text is directed by CSS alone.
    if setting_of(state.env) == NOWHERE:
        return
    for before, token in pairwise([None, *state.tokens]):
        is_first_inside = before and before.nesting == 1
        if token and token.nesting == 1 and not is_first_inside and token.tag not in _IN_A_TABLE:
            token.attrSet("dir", "auto")
