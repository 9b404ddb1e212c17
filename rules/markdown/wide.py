"""Tables and code scroll inside their own box, which a keyboard must be able to reach."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import escape
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

# The content security policy allows no `style`.
_ALIGNED = {"text-align:center": "text-center", "text-align:right": "text-end"}
CLASSES = set(_ALIGNED.values())


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.push("wide_tables", _tables)
    md.add_render_rule("fence", _code)
    md.add_render_rule("code_block", _code)


def _tables(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "table_open":
            token.attrSet("tabindex", "0")
        elif aligned := _ALIGNED.get(str(token.attrs.pop("style", ""))):
            token.attrJoin("class", aligned)


def _code(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return f'<pre dir="auto" tabindex="0"><code>{escape(tokens[index].content)}</code></pre>\n'
