"""Keeping a Lead's Skills within the rules, and who may see a Lead's plans."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from characters.derived.d20.unlocks import faults
from characters.in_play.d20.state import sheet_of


@contextmanager
def staying_legal(play: Play, *members: CastMember) -> Iterator[None]:
    """Refuse a change that takes away what a Lead's Skills depend on. NPCs are not checked."""
    before = {each: faults(sheet_of(play.state, each)) for each in members if each.is_lead}
    yield
    for lead, old in before.items():
        new = [fault for key, fault in faults(sheet_of(play.state, lead)).items() if key not in old]
        play.rule(not new, f"That would leave {lead.shown_name} against the rules. {' '.join(new)}")


def in_confidence(viewer: Viewer, member: CastMember) -> bool:
    """Whether the viewer is the Lead's own Player or a Director. A borrower is neither."""
    return viewer.is_director or viewer.seat_id == member.seat_id
