"""An image becomes its description, since loading it would tell its host who is reading."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import escape
from markdown_it import MarkdownIt
from markdown_it.token import Token


def plugin(md: MarkdownIt) -> None:
    md.add_render_rule("image", _as_words)


def _as_words(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return escape(tokens[index].content)
