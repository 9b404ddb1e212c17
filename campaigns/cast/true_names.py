"""Noticing that a Director's prose is about to give a secret name away."""

import re

from campaigns.state import TableState
from rules.resolvers.wording import listed
from rules.text import fold


def giveaway(state: TableState, text: str, *, before: str = "") -> str:
    """A warning if the text names someone hidden or disguised more often than it did before."""
    known = {fold(member.shown_name) for member in state.members if not member.hidden}
    secret = {member.character.name for member in state.members if member.hidden or member.alias}
    now, then = fold(text), fold(before)
    names = sorted(
        name
        for name in secret
        if fold(name) not in known and _count(name, now) > _count(name, then)
    )
    return f"This names {listed(names)}, still a secret from the Players." if names else ""


def _count(name: str, text: str) -> int:
    """Only Latin letters make it part of a longer word: other scripts join words to a name."""
    return len(re.findall(rf"(?<![a-z0-9]){re.escape(fold(name))}(?![a-z0-9])", text))
