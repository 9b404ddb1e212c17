"""Each block runs in the direction of its own text.

A browser works out `dir="auto"` from the text that has no `dir` of its own. So the first block
inside another gets none, and decides for both. A table's cells get none, and decide its columns.
"""

from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_IN_A_TABLE = {"thead", "tbody", "tr", "th", "td"}


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.push("direction", _direct)


def _direct(state: StateCore) -> None:
    for before, token in pairwise([None, *state.tokens]):
        is_first_inside = before and before.nesting == 1
        if token and token.nesting == 1 and not is_first_inside and token.tag not in _IN_A_TABLE:
            token.attrSet("dir", "auto")
