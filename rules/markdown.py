"""Authors' Markdown as safe HTML."""

import re
from collections.abc import Sequence
from typing import Any

import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.secret_text import Secret, split

_TAGS = {"p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li"}
_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
# While the rest is rendered, each secret is replaced by its number between two Unicode
# noncharacters.
_STAND_IN = re.compile("[\ufdd0\ufdd1]")
_PLACE = re.compile("<p>\ufdd0([0-9]+)\ufdd1</p>|\ufdd0([0-9]+)\ufdd1")
_LABEL = "<b>Secret:</b> "


def _image_as_words(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Loading an image would tell its host who is reading."""
    return escape(tokens[index].content)


_parser = MarkdownIt("js-default", {"breaks": True})
_parser.add_render_rule("image", _image_as_words)


def render_markdown(text: str) -> SafeString:
    """Typed HTML stays text, and an image becomes its description."""
    return _cleaned(_parser.render(text))


def render_with_secrets(text: str) -> SafeString:
    """Secrets are shown, and marked. Cut out first those that the reader may not see."""
    text, secrets = split(_STAND_IN.sub("", text))
    for number, secret in reversed(list(enumerate(secrets))):
        before, _, after = secret.text.partition(secret.core)
        if "\n" in secret.text:
            before = after = "\n\n"
        text = f"{text[: secret.at]}{before}\ufdd0{number}\ufdd1{after}{text[secret.at :]}"
    html = _parser.render(text)
    return _cleaned(_PLACE.sub(lambda found: _marked(secrets, found), html))


def _marked(secrets: list[Secret], place: re.Match[str]) -> str:
    # A percent-encoded link can forge a placeholder, so its number may match no secret.
    words = next((s.words for n, s in enumerate(secrets) if str(n) in place.groups()), "")
    if place[1]:
        return f'<div class="secret-text">{_LABEL}{_parser.render(words)}</div>'
    return f'<span class="secret-text">{_LABEL}{_parser.renderInline(words)}</span>'


def _cleaned(html: str) -> SafeString:
    html = nh3.clean(
        html,
        tags=_TAGS | {"div", "span", "b"},
        allowed_classes={"div": {"secret-text"}, "span": {"secret-text"}},
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="noopener noreferrer nofollow",
    )
    return mark_safe(html)
