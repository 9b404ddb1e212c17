"""A text's words without its marks, for excerpts and for search."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from markdown_it.token import Token

from rules.apart import apart
from rules.markdown import effort, secrets
from rules.markdown.parser import PARSER
from rules.remembering import remembered
from rules.secret_text import cut

_GAPS = {"softbreak": "\n", "hardbreak": "\n", "th_close": " ", "td_close": " "}
# Marks, a link's address, and the name before a label.
_INSIDE_A_WORD = re.compile(r"\]\([^()\n]*\)|\]\[[^\[\]\n]*\]|\[\[[^\[\]|\n]*\||!\[|[\[\]*_~`\\]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def joined_up(text: str) -> str:
    """Without whatever can stand unseen inside a word, as in `**Or**sino`.

    It parses nothing, so it is quick on any number of texts that were joined together.
    """
    return _INVISIBLE.sub("", unescape(_INSIDE_A_WORD.sub("", text)))


@remembered(megabytes=16)
def plain_words(text: str, *, with_secrets: bool = False) -> str:
    """A line for each line, paragraph, item or row."""
    text = text if with_secrets else cut(text)
    return apart(_plain, text, otherwise=lambda: joined_up(text))


def _plain(text: str) -> str:
    env = effort.allowing(text)
    words = "".join(_words(PARSER.parse(secrets.set_aside(text, env), env)))
    lines = secrets.fill_the_rest(words, env, str).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def _words(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.children:
            yield from _words(token.children)
        elif token.type in _GAPS:
            yield _GAPS[token.type]
        elif token.type == "list_item_open" and token.info:
            yield f"{token.info}{token.markup} "
        else:
            yield "\n" if token.block and token.nesting == -1 else token.content
