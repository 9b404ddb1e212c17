"""From Markdown to HTML. Every seat and every reload asks for the same texts, so it is cached."""

import pickle
import re
from dataclasses import replace

from django.utils.html import escape
from django.utils.safestring import SafeString
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rules import limits
from rules.apart import apart
from rules.markdown import effort, secrets
from rules.markdown.cleaning import cleaned
from rules.markdown.parser import PARSER
from rules.markdown.setting import NOWHERE, Setting
from rules.remembering import remembered
from rules.roll_tables.finding import Found, find_tables

# Typed text is escaped, so these are exactly the tags.
_TAG = re.compile(r"(<[^>]*>)")


def render_markdown(text: str) -> SafeString:
    """For a Pack's text, which belongs to no table and has no secrets."""
    return cleaned(PARSER.render(text))


@remembered(megabytes=48)
def render_with_secrets(text: str, setting: Setting = NOWHERE) -> SafeString:
    """Secrets are shown, and marked. Cut out first those that the reader may not see."""
    return apart(_render, text, setting, otherwise=lambda: _as_typed(text, setting))


def _render(text: str, setting: Setting) -> SafeString:
    most = limits.MARKDOWN_GROWTH * max(len(text), 1000)
    tokens, env = _parsed(text, setting, effort.allowing(text))
    # One long address, used thousands of times, would make gigabytes before they were measured.
    if _in_attributes(tokens) > most:
        return _as_typed(text, setting)
    if len(html := _html(tokens, env)) <= most:
        return cleaned(html)
    # Thousands of buttons make megabytes too.
    if setting.rolling:
        return _render(text, replace(setting, rolling=None))
    return _as_typed(text, setting)


def _as_typed(text: str, setting: Setting) -> SafeString:
    return cleaned(_html(*_parsed(text, setting, effort.allowing_nothing())))


def _in_attributes(tokens: list[Token]) -> int:
    inline = (child for token in tokens for child in token.children or ())
    return sum(len(str(value)) for token in inline for value in token.attrs.values())


@remembered(megabytes=32, size=lambda found: 4 * len(pickle.dumps(found)))
def tables_in(text: str, setting: Setting) -> list[Found]:
    """Those that `render_with_secrets` draws with buttons."""
    return apart(_tables, text, setting, otherwise=list)


def _tables(text: str, setting: Setting) -> list[Found]:
    return find_tables(_parsed(text, setting, effort.allowing(text))[0])


def _parsed(text: str, setting: Setting, allowed: EnvType) -> tuple[list[Token], EnvType]:
    env = {"setting": setting, **allowed}
    return PARSER.parse(secrets.set_aside(text, env), env), env


def _html(tokens: list[Token], env: EnvType) -> str:
    html = PARSER.renderer.render(tokens, PARSER.options, env)
    if "\ufdd0" not in html:
        return str(html)
    return "".join(
        secrets.fill_the_rest(part, env, escape if part.startswith("<") else _marked)
        for part in _TAG.split(html)
    )


def _marked(words: str) -> str:
    return f'<span class="secret-text">{secrets.LABEL}{escape(words)}</span>'
