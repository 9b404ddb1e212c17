"""Which double brackets are no links, because they stand inside code or after a backslash."""

import re
from functools import lru_cache

from rules.markdown.links import LINK
from rules.markdown.parser import PARSER

_MAY_HAVE_CODE = re.compile(r"`|~~~|    |\t")
_CODE = {"code_inline", "code_block", "fence"}


@lru_cache(maxsize=256)
def not_links(text: str) -> frozenset[int]:
    """The offsets at which they start."""
    escaped = {found.start() + 1 for found in re.finditer(r"\\.", text) if found[0] == "\\["}
    if "[[" not in text or not _MAY_HAVE_CODE.search(text):
        return frozenset(escaped)
    blocks = PARSER.parse(LINK.sub(lambda found: f"[[{found.start()}]]", text))
    tokens = (token for block in blocks for token in block.children or [block])
    code = "\n".join(token.content for token in tokens if token.type in _CODE)
    return frozenset(escaped | {int(at) for at in re.findall(r"\[\[([0-9]{1,9})\]\]", code)})
