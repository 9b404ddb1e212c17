"""The draft in a Tweak card's facts, and who takes part in it."""

from typing import Any

from campaigns.d20.equipment.holding import find_held
from campaigns.d20.state import sheet_of
from campaigns.models import Card, CastMember
from campaigns.projection.cards import waits_on
from campaigns.projection.viewer import Viewer
from campaigns.state import TableState
from characters.d20.sources import Carried

HALVES = ("tweak", "temper")
# The words and effects of both halves, under the names that a Tweak row gives them.
WRITING = ("tweak", "tweak_effects", "temper", "temper_effects")
OWNER, DIRECTOR = "owner", "director"


def other_half(half: str) -> str:
    return HALVES[half == HALVES[0]]


def roles(state: TableState, viewer: Viewer, owner: CastMember) -> list[str]:
    """Whose agreement is this viewer's to give. A Director is also the owner of an NPC's item."""
    held = {OWNER: waits_on(state, viewer, owner), DIRECTOR: viewer.is_director}
    return [role for role in held if held[role]]


def half_of(facts: dict[str, Any], role: str) -> str:
    owners: str = facts["owner_writes"]
    return owners if role == OWNER else other_half(owners)


def unwritten(facts: dict[str, Any]) -> list[str]:
    return [half for half in HALVES if not facts[half]]


def likeliest_crafter(state: TableState, owner: CastMember) -> CastMember | None:
    """The last NPC to come on. Which NPCs have crafting is not for a Player to learn here."""
    scene = state.scene_of(owner)
    able = [
        each
        for each in state.members
        if each.in_play and not each.hidden
        if each is not owner and state.scene_of(each) is scene
        if not each.is_lead or sheet_of(state, each).crafting
    ]
    return max(able, key=lambda each: (not each.is_lead, each.pk), default=None)


def item_of(state: TableState, card: Card) -> Carried | None:
    """None once it has left its owner's hands."""
    return find_held(state, state.member(card.member_id), card.facts["item"])
