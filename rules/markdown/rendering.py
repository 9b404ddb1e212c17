"""From Markdown to HTML."""

import re

from django.utils.safestring import SafeString

from rules.markdown.cleaning import cleaned
from rules.markdown.parser import PARSER
from rules.markdown.setting import NOWHERE, Setting
from rules.secret_text import Secret, split

# While the rest is rendered, each secret is replaced by its number between two Unicode
# noncharacters.
_STAND_IN = re.compile("[\ufdd0\ufdd1]")
_PLACE = re.compile("<p>\ufdd0([0-9]+)\ufdd1</p>|\ufdd0([0-9]+)\ufdd1")
_LABEL = "<b>Secret:</b> "


def render_markdown(text: str) -> SafeString:
    """Typed HTML stays text, and an image becomes its description."""
    return cleaned(PARSER.render(text))


def render_with_secrets(text: str, setting: Setting = NOWHERE) -> SafeString:
    """Secrets are shown, and marked. Cut out first those that the reader may not see."""
    text, secrets = split(_STAND_IN.sub("", text))
    for number, secret in reversed(list(enumerate(secrets))):
        before, _, after = secret.text.partition(secret.core)
        if "\n" in secret.text:
            before = after = "\n\n"
        text = f"{text[: secret.at]}{before}\ufdd0{number}\ufdd1{after}{text[secret.at :]}"
    html = PARSER.render(text, {"setting": setting})
    return cleaned(_PLACE.sub(lambda found: _marked(secrets, found, setting), html))


def _marked(secrets: list[Secret], place: re.Match[str], setting: Setting) -> str:
    # A percent-encoded link can forge a placeholder, so its number may match no secret.
    words = next((s.words for n, s in enumerate(secrets) if str(n) in place.groups()), "")
    env = {"setting": setting}
    if place[1]:
        return f'<div class="secret-text">{_LABEL}{PARSER.render(words, env)}</div>'
    return f'<span class="secret-text">{_LABEL}{PARSER.renderInline(words, env)}</span>'
