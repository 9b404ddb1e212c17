"""Secrets, marked for those who may read them.

Each is cut out and replaced by its number between two Unicode noncharacters. So its marks cannot
pair with those of the open text, which reads as it does for everybody else.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rules.markdown.setting import setting_of
from rules.secret_text import split

_WORDS = "secrets"
_PLACE = re.compile("\ufdd0([0-9]+)\ufdd1")
_ALONE = re.compile(rf"{_PLACE.pattern}[ \t]*(?=\n[ \t]*\n|\s*\Z)")
_NORMAL = str.maketrans({"\ufdd0": "", "\ufdd1": "", "\0": "\ufffd", "\r": "\n"})
# Its own direction keeps the English word from deciding the paragraph's.
LABEL = '<b dir="ltr">Secret:</b> '
# Where a page puts the buttons of a secret block, by its number among the text's secrets.
TOOLS = re.compile(r'<span data-secret="([0-9]+)"></span>')


def set_aside(text: str, env: EnvType) -> str:
    """The text with a place for each secret, whose words go into `env`."""
    text, secrets = split(text.replace("\r\n", "\n").translate(_NORMAL))
    env[_WORDS] = {str(number): secret.words for number, secret in enumerate(secrets)}
    parts, done = [], 0
    for number, secret in enumerate(secrets):
        before, _, after = secret.text.partition(secret.core)
        if "\n" in secret.text:
            before = after = "\n\n"
        parts += [text[done : secret.at], f"{before}\ufdd0{number}\ufdd1{after}"]
        done = secret.at
    return "".join([*parts, text[done:]])


def fill_the_rest(text: str, env: EnvType, shown: Callable[[str], str]) -> str:
    """Fill the places that the parser passed over, as it does inside code."""
    return _PLACE.sub(lambda place: shown(_take(place, env)), text)


def _take(place: re.Match[str], env: EnvType) -> str:
    """A percent-encoded link can forge a place, so its number may match no secret."""
    return str(env.get(_WORDS, {}).pop(place[1], ""))


def plugin(md: MarkdownIt) -> None:
    md.block.ruler.after("code", "secret", _block)
    md.inline.ruler.after("text", "secret", _inline)
    md.inline.add_terminator_char("\ufdd0")
    md.add_render_rule("secret_label", lambda *_: LABEL)
    md.add_render_rule("secret_tools", lambda _, tokens, at, *__: _tools(tokens[at].info))


def _tools(number: str) -> str:
    return f'<span data-secret="{number}"></span>'


def _block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    place = _ALONE.match(state.src, state.bMarks[line] + state.tShift[line])
    if place:
        state.push("secret_open", "div", 1).attrSet("class", "secret-text")
        state.push("secret_label", "", 0)
        start = len(state.tokens)
        state.md.block.parse(_take(place, state.env), state.md, state.env, state.tokens)
        for token in state.tokens[start:]:
            token.level += state.level
        if not (setting := setting_of(state.env)).passage and setting.anchor:
            state.push("secret_tools", "", 0).info = place[1]
        state.push("secret_close", "div", -1)
        state.line = line + 1
    return bool(place)


def _inline(state: StateInline, silent: bool) -> bool:
    place = _PLACE.match(state.src, state.pos, state.posMax)
    if place and not silent:
        state.push("secret_open", "span", 1).attrSet("class", "secret-text")
        state.push("secret_label", "", 0)
        inside: list[Token] = []
        state.tokens += state.md.inline.parse(_take(place, state.env), state.md, state.env, inside)
        state.tokens_meta += [None] * len(inside)
        state.push("secret_close", "span", -1)
    if place:
        state.pos = place.end()
    return bool(place)
