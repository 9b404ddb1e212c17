"""Which double brackets are no links, because they stand inside code or after a backslash."""

import re

from markdown_it.token import Token

from rules.apart import apart
from rules.markdown import effort
from rules.markdown.links import LINK
from rules.markdown.parser import PARSER
from rules.remembering import remembered

_MAY_HAVE_CODE = re.compile(r"`|~~~|    |\t")
_ESCAPED = re.compile(r"\\.")
_CODE = {"code_inline", "code_block", "fence"}


@remembered(megabytes=4, size=lambda offsets: 100 * len(offsets))
def not_links(text: str) -> frozenset[int]:
    """The offsets at which they start."""
    escaped = {found.start() + 1 for found in _ESCAPED.finditer(text) if found[0] == "\\["}
    if "[[" not in text or not _MAY_HAVE_CODE.search(text):
        return frozenset(escaped)
    return frozenset(escaped | apart(_in_code, text, otherwise=set[int]))


def _in_code(text: str) -> set[int]:
    """The inside of a paragraph is slow to parse, and matters only if it has a backtick."""
    marked = re.sub(r"\r\n?", "\n", LINK.sub(lambda found: f"[[{found.start()}]]", text))
    env = effort.allowing(text)
    tokens: list[Token] = []
    PARSER.block.parse(marked, PARSER, env, tokens)
    for block in list(tokens):
        if block.type == "inline" and "`" in block.content and "[[" in block.content:
            tokens += PARSER.inline.parse(block.content, PARSER, env, [])
    code = "\n".join(token.content for token in tokens if token.type in _CODE)
    return {int(at) for at in re.findall(r"\[\[([0-9]{1,9})\]\]", code)}
