"""The draft in a Tweak card's facts, and who takes part in it."""

from typing import Any

from campaigns.engine.lines import Line
from campaigns.engine.projection.cards import waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.derived.d20.sources import Carried
from characters.equipment.holding import find_held
from characters.in_play.d20.state import sheet_of

HALVES = ("tweak", "temper")
# The words and effects of both halves, under the names that a Tweak row gives them.
WRITING = ("tweak", "tweak_effects", "temper", "temper_effects")
OWNER, DIRECTOR = "owner", "director"


def other_half(half: str) -> str:
    return "temper" if half == "tweak" else "tweak"


def roles(state: TableState, viewer: Viewer, owner: CastMember) -> list[str]:
    """Whose agreement is this viewer's to give. A Director is also the owner of an NPC's item."""
    held = {OWNER: waits_on(state, viewer, owner), DIRECTOR: viewer.is_director}
    return [role for role in held if held[role]]


def half_of(facts: dict[str, Any], role: str) -> str:
    owners: str = facts["owner_writes"]
    return owners if role == OWNER else other_half(owners)


def unwritten(facts: dict[str, Any]) -> list[str]:
    return [half for half in HALVES if not facts[half]]


def might_craft(state: TableState, owner: CastMember, crafter: CastMember) -> bool:
    """Which NPCs have crafting is not for a Player to learn here."""
    if crafter is owner or crafter.hidden or not crafter.in_play:
        return False
    sheet = sheet_of(state, crafter)
    return not sheet.down and bool(not crafter.is_lead or sheet.crafting)


def likeliest_crafter(state: TableState, owner: CastMember) -> CastMember | None:
    """The last NPC to come on."""
    scene = state.scene_of(owner)
    able = [
        each
        for each in state.members
        if might_craft(state, owner, each) and state.scene_of(each) is scene
    ]
    return max(able, key=lambda each: (not each.is_lead, each.pk), default=None)


def lose_crafter(play: Play, crafter: CastMember) -> None:
    """The drafts of one who has perished or left are kept, for somebody else to take up."""
    for card in play.state.rows(Card):
        if card.kind == "tweak" and crafter.pk == card.other_id != card.member_id:
            owner, facts = play.state.member(card.member_id), card.facts
            play.update(card, other=None, facts={**revised(facts), "needs_crafter": True})
            what = f"needs someone else to Tweak {facts['name']}"
            line = Line(owner.shown_name, what, details=("The draft is kept.",))
            play.log(line, about=[owner, crafter], secret=card.secret)


def revised(facts: dict[str, Any]) -> dict[str, Any]:
    return {**facts, "version": facts["version"] + 1, "agreed": []}


def needs_crafter(card: Card) -> bool:
    return bool(card.facts.get("needs_crafter"))


def item_of(state: TableState, card: Card) -> Carried | None:
    """None once it has left its owner's hands."""
    return find_held(state, state.member(card.member_id), card.facts["item"])
