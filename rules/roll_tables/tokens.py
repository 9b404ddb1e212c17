"""Reading markdown-it's tokens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from markdown_it.token import Token


@dataclass(eq=False)
class Block:
    """A block, and the blocks inside it.

    markdown-it's own tree also nests emphasis, which a text can make too deep for Python.
    """

    token: Token
    children: list["Block"] = field(default_factory=list)

    @property
    def type(self) -> str:
        return self.token.type.removesuffix("_open")

    @property
    def inline(self) -> Sequence[Token]:
        """The content of a paragraph, a heading or a cell."""
        return next((each.token.children or () for each in self.children), ())


def blocks_of(tokens: Iterable[Token]) -> list[Block]:
    levels: list[list[Block]] = [[]]
    for token in tokens:
        if token.nesting < 0:
            levels.pop()
            continue
        levels[-1].append(block := Block(token))
        if token.nesting:
            levels.append(block.children)
    return levels[0]


def parted(inline: Iterable[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens that are in the open, and those inside secrets."""
    in_the_open: list[Token] = []
    secret: list[Token] = []
    depth = 0
    for token in inline:
        if token.type in ("secret_open", "secret_close"):
            depth += token.nesting
            secret.append(Token("softbreak", "br", 0))
        else:
            (secret if depth else in_the_open).append(token)
    return in_the_open, secret


def as_secret(inline: Iterable[Token]) -> list[Token]:
    return [Token("secret_open", "span", 1), *inline, Token("secret_close", "span", -1)]


def words_of(inline: Iterable[Token]) -> str:
    """As plain text on one line, without secrets."""
    parts = (" " if each.type.endswith("break") else each.content for each in parted(inline)[0])
    return " ".join("".join(parts).split())
