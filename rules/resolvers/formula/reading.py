"""Reading a formula and its label. Whatever might be a slip is refused, never taken for a label."""

import re
import unicodedata
from collections.abc import Callable
from typing import NoReturn

from rules import limits
from rules.resolvers.formula.keyboards import plain
from rules.resolvers.formula.terms import Constant, Dice, Formula, FormulaError, Term, chained
from rules.resolvers.wording import counted

_DICE = re.compile(r"(?:(\d+) *)?d *(\d+|%)")
_NUMBER = re.compile(r"\d+")
_EXPLODES = re.compile("!")
# Not the start of a word such as "khan" or "Kl'thar", though `khx2` is a product.
_CHOICE = re.compile(r"([kd] *[hl])(?: *(\d+)|(?!(?!x)['’]?[^\W\d]))")
_PLUS = re.compile(r"[-+]")
# Not the start of a word such as "x-ray".
_TIMES = re.compile(r"\*|x(?= |$|[-+(]*(?:\d|d *[\d%]|[ (]))")
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\)")
_SIGNS = {"*": "×", "x": "×"}

_BEFORE_WORDS = re.compile(r"[:,]? +")
# With no space before it, anything shorter is more likely a slip, as in "1d2o".
_JOINED_WORD = re.compile(r"(?![kd][hl]|x)[^\W\d]{4,}\b")
_MEANT_FOR_THE_FORMULA = re.compile(
    r"""
      ^(?:(?![ad]c)[a-z]{1,2}\d+|[dk]|k[ ]+[hl\d]|d[ ]+[hl])\b
    | [-+*/÷=][ (]*\d
    | \b\d*d(?:\d|%)
    | \b(?:kh|kl|dh|dl)\d*\b(?!['’]\w)
    | \b(?:x|plus|minus|times)[ ]*\d
    | \b(?:keep|drop)[ ]+(?:the[ ]+)?(?:\d|(?:high|low)(?:est)?\b|best\b|worst\b)
    """,
    re.VERBOSE,
)
_USE_A_HASH = "If it is part of the label, start the label with #."


def parse(text: str) -> Formula:
    if len(text) > limits.FORMULA:
        raise FormulaError(f"A formula and its label take at most {limits.FORMULA} characters.")
    return _Reader(text).formula()


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, plain(typed)
        self.at = 0
        self.depth = 0
        self.dice: list[Dice] = []
        self.written: list[str] = []

    def formula(self) -> Formula:
        if not self.text.strip():
            raise FormulaError("Type a formula, like 2d6+1.")
        term = self.sum()
        return Formula("".join(self.written), self.label(), term, tuple(self.dice))

    def sum(self) -> Term:
        return self.chain(_PLUS, self.product)

    def product(self) -> Term:
        return self.chain(_TIMES, self.signed)

    def chain(self, signs: re.Pattern[str], read: Callable[[], Term]) -> Term:
        first, rest = read(), []
        while sign := self.sign(signs):
            rest.append((sign, read()))
        return chained(first, rest)

    def signed(self) -> Term:
        negative = False
        while sign := self.sign(_PLUS):
            negative ^= sign == "-"
        term = self.single()
        return chained(Constant(0), [("-", term)]) if negative else term

    def single(self) -> Term:
        start = self.next
        if self.sign(_OPEN):
            return self.bracketed(start)
        if found := self.take(_DICE):
            return self.hand(found)
        if found := self.take(_NUMBER):
            value = self.number(found, 0)
            self.written.append(str(value))
            return Constant(value)
        if self.text.startswith("d", start) and not self.text[start + 1 : start + 2].isalpha():
            self.refuse(start, "needs a number of sides, as in d6.")
        if start == len(self.text):
            raise FormulaError(f"A number or dice must follow the last “{self.written[-1]}”.")
        self.refuse(start, "is not a number or dice, like 3 or 2d6.")

    def bracketed(self, start: int) -> Term:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise FormulaError(f"Brackets go at most {limits.FORMULA_DEPTH} deep.")
        term = self.sum()
        if not self.sign(_CLOSE):
            if self.next < len(self.text):
                self.refuse(self.next, "stands where a sign or a closing bracket should.")
            raise FormulaError(f"The bracket at character {start + 1} is never closed.")
        self.depth -= 1
        return term

    def hand(self, found: re.Match[str]) -> Dice:
        count = self.number(found, 1) if found[1] else 1
        sides = 100 if found[2] == "%" else self.number(found, 2)
        explodes = self.take(_EXPLODES)
        choice = self.take(_CHOICE)
        explodes = explodes or self.take(_EXPLODES)
        term = f"{count if found[1] else ''}d{'%' if found[2] == '%' else sides}"
        term += "!" if explodes else ""
        how, chosen = "", 0
        if choice:
            how, chosen = choice[1].replace(" ", ""), self.number(choice, 2) if choice[2] else 1
            term += f"{how}{chosen}"
        dice = Dice(term, count, sides, bool(explodes), how, chosen)
        self.dice.append(dice)
        self.written.append(term)
        if fault := self.fault(dice):
            self.refuse(found.start(), fault, end=self.at)
        return dice

    def fault(self, dice: Dice) -> str:
        if not dice.count:
            return "rolls no dice."
        if sum(each.count for each in self.dice) > limits.FORMULA_DICE:
            return f"makes too many dice. A formula rolls at most {limits.FORMULA_DICE}."
        if not 1 <= dice.sides <= limits.DIE_SIDES:
            return f"cannot be rolled. A die has 1 to {limits.DIE_SIDES:,} sides."
        if dice.explodes and dice.sides == 1:
            return "would explode for ever."
        if dice.choice.startswith("k") and not 1 <= dice.chosen <= dice.count:
            return f"cannot keep {dice.chosen} of {counted(dice.count, 'die', 'dice')}."
        if dice.choice.startswith("d") and dice.chosen >= dice.count:
            return "would drop every die."
        return ""

    def number(self, found: re.Match[str], group: int) -> int:
        if len(found[group]) > limits.FORMULA_DIGITS:
            fault = f"is too long. A number has at most {limits.FORMULA_DIGITS} digits."
            self.refuse(found.start(group), fault, end=found.end(group))
        return int(found[group])

    def label(self) -> str:
        start, end = self.next, len(self.text.rstrip())
        if start >= end:
            return ""
        if self.text[start] == "#":
            return self.words(start + 1, end)
        if self.text[start] != "[":
            return self.plain_label(start, end)
        closed = self.text.find("]", start)
        if closed < 0:
            raise FormulaError(f"The label's bracket at character {start + 1} is never closed.")
        if closed + 1 < end:
            self.at = closed + 1
            self.refuse(self.next, "comes after the label. Put one label, at the end.")
        return self.words(start + 1, closed)

    def plain_label(self, start: int, end: int) -> str:
        gap = _BEFORE_WORDS.match(self.text, self.at)
        start = gap.end() if gap and gap.end() < end else start
        words = self.text[start:end]
        first = words.lstrip("(\"'“‘„«¿¡")[:1] or words[0]
        # Chinese and Japanese put no space before a word.
        apart = gap or _JOINED_WORD.match(words) or unicodedata.east_asian_width(first) == "W"
        if not (apart and (first.isalpha() or unicodedata.category(first) == "So")):
            self.refuse(start, _why_not(words))
        if slip := _MEANT_FOR_THE_FORMULA.search(words):
            fault = f"looks like part of the formula, but cannot be read as that. {_USE_A_HASH}"
            self.refuse(start + slip.start(), fault)
        return self.words(start, end)

    def words(self, start: int, end: int) -> str:
        return " ".join(self.typed[start:end].split())

    @property
    def next(self) -> int:
        """The place of the next character that is not a space."""
        return len(self.text) - len(self.text[self.at :].lstrip(" "))

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.next):
            self.at = found.end()
        return found

    def sign(self, pattern: re.Pattern[str]) -> str:
        if not (found := self.take(pattern)):
            return ""
        self.written.append(_SIGNS.get(found[0], found[0]))
        return self.written[-1]

    def refuse(self, start: int, fault: str, *, end: int | None = None) -> NoReturn:
        shown = self.typed[start:end].strip()
        shown = shown if len(shown) <= 20 else f"{shown[:20]}…"
        raise FormulaError(f"“{shown}”, at character {start + 1}, {fault}")


def _why_not(rest: str) -> str:
    """Why what follows a formula is neither more of it nor a label."""
    if rest[0] in "/÷":
        return "divides, and a formula can only add, subtract and multiply."
    if rest[0] == ")":
        return "closes a bracket that was never opened."
    if re.match(r"[.,]\d", rest):
        return "is not part of a whole number."
    if re.match(r"[\d(]|d[\d%]", rest):
        return f"needs a sign before it, such as +. {_USE_A_HASH}"
    if rest.strip() == "d":
        return "needs a number of sides, as in d6."
    return f"cannot be read. Dice may be followed by !, kh, kl, dh or dl. {_USE_A_HASH}"
