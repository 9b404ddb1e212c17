"""From Markdown to HTML. Every seat and every reload asks for the same texts, so it is cached."""

import re
from dataclasses import replace
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString
from markdown_it.token import Token

from rules import limits
from rules.markdown import effort, secrets
from rules.markdown.cleaning import cleaned
from rules.markdown.parser import PARSER
from rules.markdown.setting import NOWHERE, Setting

# Typed text is escaped, so these are exactly the tags.
_TAG = re.compile(r"(<[^>]*>)")


def render_markdown(text: str) -> SafeString:
    """For a Pack's text, which belongs to no table and has no secrets."""
    return cleaned(PARSER.render(text))


@lru_cache(maxsize=1024)
def render_with_secrets(text: str, setting: Setting = NOWHERE) -> SafeString:
    """Secrets are shown, and marked. Cut out first those that the reader may not see."""
    html = _html(text, setting, effort.steps_for(text))
    if len(html) <= limits.MARKDOWN_GROWTH * max(len(text), 1000):
        return cleaned(html)
    # Thousands of buttons would make megabytes. So would one long address, used a thousand times.
    if setting.rolling:
        return render_with_secrets(text, replace(setting, rolling=None))
    return cleaned(_html(text, setting, steps=0))


def tokens_of(text: str, setting: Setting) -> list[Token]:
    """What `render_with_secrets` draws."""
    env = {"setting": setting, **effort.allowing(effort.steps_for(text))}
    return PARSER.parse(secrets.set_aside(text, env), env)


def _html(text: str, setting: Setting, steps: int) -> str:
    env = {"setting": setting, **effort.allowing(steps)}
    html = PARSER.render(secrets.set_aside(text, env), env)
    if "\ufdd0" not in html:
        return str(html)
    return "".join(
        secrets.fill_the_rest(part, env, escape if part.startswith("<") else _marked)
        for part in _TAG.split(html)
    )


def _marked(words: str) -> str:
    return f'<span class="secret-text">{secrets.LABEL}{escape(words)}</span>'
