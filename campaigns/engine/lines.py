"""What an Event says. Lines are finished wording, so later edits never rewrite the past."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from rules.text import fold

Facts = list[dict[str, Any]]

# The privacy of a line for Directors alone, even in an Event that a Player is let in on.
SECRET = "Secret"
# The privacy of a secret roll and of what it set off, which are revealed together.
IN_SECRET = "In secret"

# The marks that give the story its shape. Any others are the ruleset's own: see `Kind`.
SCENE, SCENE_ENDS = "scene", "scene ends"
FIGHT, TURN, FIGHT_ENDS = "fight", "turn", "fight ends"
SESSION, CALL = "game session", "call"
SHAPING = frozenset({SCENE, SCENE_ENDS, FIGHT, TURN, FIGHT_ENDS, SESSION, CALL})


@dataclass(frozen=True)
class Kind:
    """A mark that the history can be filtered by."""

    mark: str
    label: str
    highlight: bool = True
    # Whether those it befalls are named in the summing-up of a fight.
    fells: bool = False


@dataclass(frozen=True)
class Throw:
    """One hand of dice and what came of it."""

    faces: tuple[int, ...]
    typed: bool = False
    label: str = ""
    needs: str = ""
    verdict: str = ""
    tone: str = ""
    complications: int = 0
    sides: int = 20
    # Every die counts, where otherwise only the highest would.
    summed: bool = False
    # Not shown: who rolled what against which odds, for looking back.
    member: int | None = None
    talent: str = ""
    odds: str = ""
    # Names a roll worth remembering. Unlike a line's mark, it leaves a secret roll secret.
    mark: str = ""

    @property
    def kept_at(self) -> int:
        return self.faces.index(max(self.faces))


@dataclass(frozen=True)
class Line:
    who: str
    what: str
    quote: str = ""
    throws: tuple[Throw, ...] = ()
    details: tuple[str, ...] = ()
    # Details for Directors alone, such as an NPC's numbers.
    asides: tuple[str, ...] = ()
    # Names the line's audience when that is not everyone.
    privacy: str = ""
    # The cast members that the line is about.
    about: tuple[int, ...] = ()
    # A consequence or a chore, drawn small.
    minor: bool = False
    # Names a moment worth remembering: "drop", "death", "trade" and so on.
    mark: str = ""
    # How much of what the mark names, for a ledger.
    amount: int = 0

    @property
    def marks(self) -> set[str]:
        return {self.mark, *(throw.mark for throw in self.throws)} - {""}

    @property
    def is_talk(self) -> bool:
        return bool(self.quote and not self.what)

    @property
    def summary(self) -> str:
        return f"{self.who} {self.what}".strip()


def for_players(lines: Iterable[Line]) -> list[Line]:
    """Without what only Directors may read."""
    return [replace(line, asides=()) for line in lines if line.privacy != SECRET]


def to_facts(lines: Iterable[Line]) -> Facts:
    return [_without_blanks(asdict(line)) for line in lines]


def _without_blanks(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value or name in ("who", "what")}


def from_facts(facts: Facts | None) -> tuple[Line, ...]:
    return tuple(_line(values) for values in facts or ())


def _line(values: dict[str, Any]) -> Line:
    throws = [Throw(**_frozen(throw)) for throw in values.get("throws", ())]
    return Line(**_frozen({**values, "throws": throws}))


def _frozen(values: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(each) if isinstance(each, list) else each for name, each in values.items()}


def search_text(lines: Iterable[Line]) -> str:
    words: list[str] = []
    for line in lines:
        words += [line.summary, line.quote, *line.details, *line.asides]
        words += [throw.verdict for throw in line.throws]
    return fold(" ".join(words))
