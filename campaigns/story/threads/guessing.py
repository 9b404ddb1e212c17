"""Filling in a new thread from a line, so that keeping it needs no typing."""

import re
from typing import Any

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Thread
from campaigns.story.threads.sides import NOBODY, PARTY
from campaigns.story.threads.words import shortened
from rules.text import fold

_HINTS = {
    Thread.Kind.DEBT: re.compile(r"\b(ow(e[sd]?|ing)|debts?|repay|pay)\b"),
    Thread.Kind.PROMISE: re.compile(r"\b(promis\w+|sw(ears?|ore)|vow|my word|(i|we)(.ll| will))\b"),
    Thread.Kind.QUESTION: re.compile(r"\?"),
    Thread.Kind.GOAL: re.compile(r"\b(must|needs? to|ha(ve|s) to|let.s|find)\b"),
}
_ADDRESSES_THE_DEBTOR = re.compile(r"\byou(.ll| will| still)? (owe|must|pay)\b")


def kind_of(text: str, otherwise: Thread.Kind) -> Thread.Kind:
    return next((kind for kind, hint in _HINTS.items() if hint.search(fold(text))), otherwise)


def guess(state: TableState, viewer: Viewer, line: Line) -> dict[str, Any]:
    """The dialog's starting values. It goes by names alone, so it sees through no disguise."""
    said = line.words.strip()
    text = shortened(f"{line.who} {said}" if line.acted else said or line.summary)
    seen = [member for member in state.at_hand if viewer.sees(member)]
    subject = next((member for member in seen if member.shown_name == line.who), None)
    sides = [str(subject.pk), _other_side(state, subject, seen, text)] if subject else [NOBODY] * 2
    if _ADDRESSES_THE_DEBTOR.search(fold(text)):
        sides.reverse()
    kind = kind_of(text, Thread.Kind.PROMISE if line.is_talk else Thread.Kind.QUESTION)
    secret = not line.is_public
    return {"text": text, "kind": kind, "owing": sides[0], "owed": sides[1], "secret": secret}


def _other_side(state: TableState, subject: CastMember, seen: list[CastMember], text: str) -> str:
    """Whoever is named. Failing that, an NPC deals with the party, and a Lead with a lone NPC."""
    others = [member for member in seen if member != subject and not member.hidden]
    for member in others:
        if re.search(rf"(?<!\w){re.escape(fold(member.shown_name))}(?!\w)", fold(text)):
            return str(member.pk)
    if not subject.is_lead:
        return PARTY
    scene = state.scene_of(subject)
    npcs = [each for each in others if not each.is_lead and state.scene_of(each) == scene]
    return str(npcs[0].pk) if len(npcs) == 1 else NOBODY
