"""The formulas among a paragraph's words, without what only looks like one."""

import re
from collections.abc import Iterable, Iterator

from markdown_it.token import Token

from rules.resolvers.formula import Formula, formulas_in

FORMULA = "formula"

# Addresses, file names, tags and colours.
_NOT_PROSE = re.compile(r"://|www\.|[@#_\\]|\w\.[a-z]{2}|\w-\w+-\w+-\w|\w/\w+/\w", re.IGNORECASE)
_WORD = re.compile(r"\S+")
_THOUSANDS = re.compile(r"(?<=[x×*+])(\s?\d{1,3}),(\d{3})\b")
# A lone "D7" is more often a room or a chord than a die.
_USUAL_SIDES = frozenset({2, 3, 4, 6, 8, 10, 12, 20, 30, 66, 100, 1000})
_OBSIDIAN = re.compile(r"^\s*dice[-+]?:", re.IGNORECASE)


def with_formulas(inline: Iterable[Token]) -> Iterator[Token]:
    """The same tokens, but each formula outside a link is one of its own, with it in `meta`."""
    in_link = False
    for token in inline:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if token.type == "text" and not in_link:
            yield from _in_text(token.content)
        elif token.type == "code_inline" and not in_link:
            yield _in_code(token)
        else:
            yield token


def _token(typed: str, formula: Formula) -> Token:
    return Token(FORMULA, "", 0, content=typed, meta={FORMULA: formula})


def _in_code(token: Token) -> Token:
    """Only if the formula is all of it, as in `2d6` or Obsidian's `dice: 2d6`."""
    typed = _OBSIDIAN.sub("", token.content).strip()
    start, end, formula = next(formulas_in(typed), (0, 0, None))
    return _token(typed, formula) if formula and end - start == len(typed) else token


def _in_text(text: str) -> Iterator[Token]:
    done = 0
    # Of the same length, so that the places found in it hold in the text.
    prose = _WORD.sub(_blanked_unless_prose, _THOUSANDS.sub(_without_comma, text))
    for start, end, formula in formulas_in(prose):
        in_a_word = any(map(_is_cased, text[start - 1 : start] + text[end : end + 1]))
        unusual = formula.text == f"d{formula.dice[0].sides}" and (
            formula.dice[0].sides not in _USUAL_SIDES
        )
        if not (in_a_word or unusual):
            yield Token("text", "", 0, content=text[done:start])
            yield _token(text[start:end], formula)
            done = end
    yield Token("text", "", 0, content=text[done:])


def _without_comma(found: re.Match[str]) -> str:
    return f"{int(found[1] + found[2]):0{len(found[0])}}"


def _blanked_unless_prose(word: re.Match[str]) -> str:
    return "_" * len(word[0]) if _NOT_PROSE.search(word[0]) else word[0]


def _is_cased(character: str) -> bool:
    """A letter of a script that puts spaces between its words."""
    return character.lower() != character.upper()
