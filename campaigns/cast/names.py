"""Names that end in a number, such as "Goblin 3"."""

import re

from django.utils.text import Truncator

LONGEST_LABEL = 24
NUMBERED = re.compile(r"(.+) [0-9]{1,3}")


def stem(name: str) -> str:
    found = NUMBERED.fullmatch(name)
    return found[1] if found else name


def brief(name: str) -> str:
    """Short enough for a crowded stage. The number that tells it from its kind is kept."""
    kind = stem(name)
    return Truncator(kind).chars(LONGEST_LABEL) + name.removeprefix(kind)
