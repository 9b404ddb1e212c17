"""A text's words without its marks, for excerpts and for search."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from markdown_it.token import Token

from rules.markdown import effort, secrets
from rules.markdown.parser import PARSER
from rules.secret_text import cut

_GAPS = {"softbreak": "\n", "hardbreak": "\n", "th_close": " ", "td_close": " "}


@lru_cache(maxsize=1024)
def plain_words(text: str, *, with_secrets: bool = False) -> str:
    """A line for each line, paragraph, item or row."""
    text = text if with_secrets else cut(text)
    env = effort.allowing(effort.steps_for(text))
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
