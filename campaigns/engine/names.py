"""Names that end in a number, such as "Goblin 3"."""

import re

from django.utils.text import Truncator

from campaigns.models import CastMember

LONGEST_LABEL = 24
NUMBERED = re.compile(r"(.+) ([0-9]{1,3})")


def stem(name: str) -> str:
    found = NUMBERED.fullmatch(name)
    return found[1] if found else name


def label(name: str) -> tuple[str, int]:
    """Equal for names that read as one. Capitals do not count, and plain Wolf is Wolf 1."""
    found = NUMBERED.fullmatch(name)
    return (found[1].casefold(), int(found[2])) if found else (name.casefold(), 1)


def brief(name: str) -> str:
    """Short enough for a crowded stage. The number that tells it from its kind is kept."""
    kind = stem(name)
    return Truncator(kind).chars(LONGEST_LABEL) + name.removeprefix(kind)


def stand_ins(text: str, members: list[CastMember]) -> list[str]:
    """The numbered names that the text has for these, and that none of them goes by now."""
    shown = {member.shown_name for member in members}
    patterns = (rf"{re.escape(stem(name))} [0-9]{{1,3}}\b" for name in shown)
    return sorted({name for pattern in patterns for name in re.findall(pattern, text)} - shown)
