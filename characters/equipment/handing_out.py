"""The Director brings new items into play."""

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner import choices
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import Chips, RowField, TickField
from campaigns.engine.runner.forms import Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember, Scene
from campaigns.models.d20 import Loot
from characters.equipment.catalogue import NewItemsForm
from characters.equipment.holding import described, must_have_room, tell
from characters.equipment.upkeep import ONLY_NPCS_SELL
from characters.in_play.acting import must_be_up
from characters.in_play.d20.marks import Mark
from characters.models.d20 import Item
from rules.resolvers.wording import listed


def bring_in(
    play: Play, items: list[Item], to: CastMember | None, *, for_sale: bool = False
) -> str:
    """Save new items, and return their names."""
    for item in items:
        item.character, item.for_sale = to.character if to else None, for_sale
        play.create(item)
    return listed(described(play.state, item).name for item in items)


class HandOutForm(NewItemsForm):
    heading = "Hand out Equipment"
    preface = "characters/equipment/other_gifts.html"
    submits = (Submit("Hand it out"),)
    field_order = ["member"]

    member = RowField(choices.anyone, label="To", missing=choices.NOT_IN_CAST, widget=Chips)
    for_sale = TickField(label="As an NPC's stock: Players see it, and it takes no slot")

    def prepare(self) -> None:
        super().prepare()
        self.fields["member"].error_messages["required"] = "Choose who gets it."


@command(HandOutForm, director_only=True)
def hand_out(play: Play, *, member: CastMember, items: list[Item], for_sale: bool) -> None:
    if for_sale and member.is_lead:
        raise Refusal(ONLY_NPCS_SELL)
    if for_sale:
        names = bring_in(play, items, member, for_sale=True)
        tell(play, member, f"has {names} for sale", seen=True)
    else:
        must_be_up(play, member)
        must_have_room(play, member, gaining=items)
        tell(play, member, f"receives {bring_in(play, items, member)}", mark=Mark.ITEM)


class LeaveLootForm(NewItemsForm):
    heading = "Leave loot"
    lede = "Everyone sees it, and whoever takes it first gets it."
    submits = (Submit("Leave it"),)
    field_order = ["scene"]

    scene = RowField(open_scenes, label="In", required=False, widget=Chips)

    def prepare(self) -> None:
        super().prepare()
        if len(self.state.scenes) > 1:
            self.initial.setdefault("scene", self.state.scenes[-1].pk)
        else:
            del self.fields["scene"]


@command(LeaveLootForm, director_only=True)
def leave_loot(play: Play, *, items: list[Item], scene: Scene | None = None) -> None:
    play.scene = scene = scene or next(reversed(play.state.scenes), None)
    names = bring_in(play, items, None)
    for item in items:
        play.create(Loot(campaign=play.campaign, scene=scene, item=item))
    play.log(Line("Loot:", names, kind=LineKind.LOOT))
