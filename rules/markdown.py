"""Authors' Markdown as safe HTML."""

from collections.abc import Sequence
from typing import Any

import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

_TAGS = {"p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li"}
_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}


def _image_as_words(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Loading an image would tell its host who is reading."""
    return escape(tokens[index].content)


_parser = MarkdownIt("js-default", {"breaks": True})
_parser.add_render_rule("image", _image_as_words)


def render_markdown(text: str) -> SafeString:
    """Typed HTML stays text, and an image becomes its description."""
    html = nh3.clean(
        _parser.render(text),
        tags=_TAGS,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="noopener noreferrer nofollow",
    )
    return mark_safe(html)
