"""A page's own text has headings that links can land on. A passage's are only larger type."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from rules.markdown.setting import setting_of
from rules.text import fold


def heading_id(anchor: str, heading: str) -> str:
    """Of a nested `Inn#Cellar`, the last counts. The double dash is in none of a page's own ids."""
    words = re.findall(r"[^\W_]+", fold(re.split(r"(?<=\S)#(?=\S)", heading)[-1]))
    return f"{anchor}--at-{'-'.join(words)}"


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.push("headings", _headings)


def _headings(state: StateCore) -> None:
    setting, taken = setting_of(state.env), set()
    for at, token in enumerate(state.tokens):
        if token.type != "heading_open":
            continue
        _, inline, closing = state.tokens[at : at + 3]
        level = int(token.tag[1])
        if setting.passage:
            token.tag = closing.tag = f"h{min(level + 3, 6)}"
            token.attrSet("role", "presentation")
        elif setting.anchor:
            token.tag = closing.tag = f"h{max(level, 2)}"
            words = "".join(child.content for child in inline.children or ())
            if (name := heading_id(setting.anchor, words)) not in taken:
                taken.add(name)
                token.attrSet("id", name)
