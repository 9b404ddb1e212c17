"""`> [!warning] A title`. With `-` after the bracket it is folded, and with `+` it can be."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_HEAD = re.compile(r"\[!([\w-]+)(?:\|[^\]\n]*)?\]([-+]?)(.*)\n?")
# Obsidian's kinds, by colour. Any other is drawn as a note.
_KINDS = {
    "good": "tip hint important success check done",
    "wary": "question help faq warning caution attention",
    "bad": "failure fail missing danger error bug",
    "plain": "example quote cite",
}
_TONES = {kind: tone for tone, kinds in _KINDS.items() for kind in kinds.split()}
CLASSES = {"callout", *(f"callout-{tone}" for tone in _KINDS)}


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "callouts", _callouts)


def _callouts(state: StateCore) -> None:
    tokens: list[Token] = []
    quotes: list[Token] = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        elif token.type == "paragraph_close" and quotes and tokens[-4] is quotes[-1]:
            quote, *paragraph = tokens[-4:]
            if head := _HEAD.match(paragraph[1].content):
                paragraph[1].content = paragraph[1].content[head.end() :]
                tokens[-3:] = _begin(quote, head) + (paragraph if paragraph[1].content else [])
    state.tokens = tokens


def _begin(quote: Token, head: re.Match[str]) -> list[Token]:
    """Make a callout of the quotation, and give the tokens of its title."""
    kind, fold, title = head[1].lower(), head[2], head[3].strip()
    quote.tag, tag = ("details", "summary") if fold else ("div", "div")
    quote.attrSet("class", f"callout callout-{_TONES[kind]}" if kind in _TONES else "callout")
    if fold == "+":
        quote.attrSet("open", "")
    level = quote.level + 1
    return [
        Token("title_open", tag, 1, attrs={"class": "callout-title"}, level=level, block=True),
        Token("inline", "", 0, content=title or kind.capitalize(), children=[], level=level + 1),
        Token("title_close", tag, -1, level=level, block=True),
    ]
