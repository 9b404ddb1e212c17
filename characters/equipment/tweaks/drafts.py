"""The draft in a Tweak card's facts, and who takes part in it."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from campaigns.engine.cards.dealing import amend
from campaigns.engine.facts import Facts
from campaigns.engine.lines import Line
from campaigns.engine.projection.cards import waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.derived.d20.sources import Carried
from characters.equipment.holding import find_held
from characters.in_play.d20.ids import ItemId
from characters.in_play.d20.state import sheet_of
from rules.resolvers.effects.marks import effects_of
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.typed_json import UNLESS_BLANK, Number

HALVES = ("tweak", "temper")
# The words and effects of both halves, under the names that a Tweak row gives them.
WRITING = ("tweak", "tweak_effects", "temper", "temper_effects")
OWNER, DIRECTOR = "owner", "director"
TweakEffects = Annotated[dict[str, Any], effects_of(D20Holder.TWEAK)]


@dataclass(frozen=True, kw_only=True)
class TweakFacts(Facts):
    kind = "tweak"

    item: ItemId
    name: str
    tweak: str
    tweak_effects: TweakEffects
    temper: str
    temper_effects: TweakEffects
    scales: Number
    # The half that is not the Director's.
    owner_writes: str
    version: Number = 1
    # The roles that have agreed to this version.
    agreed: tuple[str, ...] = ()
    needs_crafter: Annotated[bool, UNLESS_BLANK] = False

    @property
    def writing(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in WRITING}

    @property
    def unwritten(self) -> list[str]:
        return [half for half in HALVES if not self.words(half)]

    def words(self, half: str) -> str:
        return self.tweak if half == "tweak" else self.temper

    def effects(self, half: str) -> dict[str, Any]:
        return self.tweak_effects if half == "tweak" else self.temper_effects

    def half_of(self, role: str) -> str:
        return self.owner_writes if role == OWNER else other_half(self.owner_writes)

    def revised(self, **edits: Any) -> Self:
        return replace(self, version=self.version + 1, agreed=(), **edits)


def other_half(half: str) -> str:
    return "temper" if half == "tweak" else "tweak"


def roles(state: TableState, viewer: Viewer, owner: CastMember) -> list[str]:
    """Whose agreement is this viewer's to give. A Director is also the owner of an NPC's item."""
    held = {OWNER: waits_on(state, viewer, owner), DIRECTOR: viewer.is_director}
    return [role for role in held if held[role]]


def might_craft(state: TableState, owner: CastMember, crafter: CastMember) -> bool:
    """Any NPC in sight might, so that a Player cannot learn here which of them have crafting."""
    if crafter is owner or crafter.hidden or not crafter.in_play:
        return False
    sheet = sheet_of(state, crafter)
    return not sheet.down and bool(not crafter.is_lead or sheet.crafting)


def likeliest_crafter(state: TableState, owner: CastMember) -> CastMember | None:
    """Of those in the owner's Scene who might do it, the newest NPC, or else the newest Lead."""
    scene = state.scene_of(owner)
    able = [
        each
        for each in (state.cast_of(scene) if scene else state.members)
        if might_craft(state, owner, each) and state.scene_of(each) is scene
    ]
    return max(able, key=lambda each: (not each.is_lead, each.pk), default=None)


def lose_crafter(play: Play, crafter: CastMember) -> None:
    """The drafts of one who has perished or left are kept, for somebody else to take up."""
    for card in TweakFacts.cards(play.state):
        if card.other_id == crafter.pk and card.member_id != crafter.pk:
            owner, facts = play.state.member(card.member_id), TweakFacts.on(card)
            amend(play, card, facts.revised(needs_crafter=True), other=None)
            what = f"needs someone else to Tweak {facts.name}"
            line = Line(owner.shown_name, what, details=("The draft is kept.",))
            play.log(line, about=[owner, crafter], secret=card.secret)


def item_of(state: TableState, card: Card) -> Carried | None:
    """None once it has left its owner's hands."""
    return find_held(state, state.member(card.member_id), TweakFacts.on(card).item)
