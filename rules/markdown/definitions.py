"""`[Sign]: Closed` is a line of text. CommonMark would take it for a link's address and hide it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference

_NO_ADDRESS = re.compile(r"\[[^\[\]]+\]:\s*+[^\s/#:<]*+(?!\S)")


def plugin(md: MarkdownIt) -> None:
    md.block.ruler.at("reference", _reference)


def _reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    is_text = _NO_ADDRESS.match(state.src, state.bMarks[line] + state.tShift[line])
    return not is_text and reference(state, line, end, silent)
