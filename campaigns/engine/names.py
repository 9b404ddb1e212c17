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
    """A key for comparing names. Capitals do not count, and plain Wolf is Wolf 1."""
    found = NUMBERED.fullmatch(name)
    return (found[1].casefold(), int(found[2])) if found else (name.casefold(), 1)


def brief(name: str) -> str:
    """The name shortened for a crowded stage, with its number kept."""
    kind = stem(name)
    return Truncator(kind).chars(LONGEST_LABEL) + name.removeprefix(kind)


def outdated_names(text: str, members: list[CastMember]) -> list[str]:
    """The numbered names that the text gives these members, and that none of them has now."""
    shown = {member.shown_name for member in members}
    patterns = (rf"{re.escape(stem(name))} [0-9]{{1,3}}\b" for name in shown)
    return sorted({name for pattern in patterns for name in re.findall(pattern, text)} - shown)
