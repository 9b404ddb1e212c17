"""Passing on what the fallen carried. Nobody is left to agree, so it needs no card."""

from collections.abc import Iterator

from campaigns.cast import choices
from campaigns.d20.equipment.holding import (
    NOT_HELD,
    belongings,
    described,
    holders,
    must_afford,
    must_have_room,
    nothing_yet,
    offer_items,
    scales_field,
    tell,
    worth,
)
from campaigns.d20.equipment.loot import lay_down
from campaigns.d20.state import sheet_of
from campaigns.log.lines import Line
from campaigns.models import CastMember
from campaigns.projection.buttons import asks
from campaigns.projection.loose_ends import LooseEnd, loose_end
from campaigns.projection.viewer import Viewer
from campaigns.runner.fields import Chips, RowField, RowsField
from campaigns.runner.forms import CommandForm, Submit
from campaigns.runner.play import Play
from campaigns.runner.refusals import Refusal
from campaigns.runner.registry import command
from campaigns.state import TableState
from characters.d20.inventory import hand_over, pay
from characters.models import Item


def has_fallen(state: TableState, member: CastMember) -> bool:
    """Perished, or an NPC who is Out."""
    character = member.character
    return character.perished or (sheet_of(state, member).down and not character.has_plot_armour)


class PassOnForm(CommandForm):
    submits = (Submit("Pass it on"),)

    member = RowField(holders, missing=choices.NOT_YOURS)
    items = RowsField(nothing_yet, required=False, missing=NOT_HELD)
    scales = scales_field("Scales")
    heir = RowField(
        choices.anyone,
        label="To",
        blank="Nobody: leave it as loot",
        missing=choices.NOT_IN_CAST,
        widget=Chips,
    )

    def prepare(self) -> None:
        member = self.row("member")
        gear = belongings(self.state, member)
        self.heading = f"Pass on {self.viewer.name_of(member)}'s gear"
        self.initial.update(items=[each.item.pk for each in gear], scales=member.character.scales)
        offer_items(self, "items", gear)


@command(PassOnForm)
def pass_on(
    play: Play,
    *,
    member: CastMember,
    items: list[Item],
    scales: int | None,
    heir: CastMember | None,
) -> None:
    scales = scales or 0
    play.rule(
        has_fallen(play.state, member), f"{member.shown_name} has not perished. Offer a trade."
    )
    if not (items or scales):
        raise Refusal("Choose some items or Scales to pass on.")
    if heir is member or (scales and not heir):
        raise Refusal("Choose somebody else to receive it. Scales cannot be left as loot.")
    must_afford(member, scales)
    gear = worth([described(play.state, item).name for item in items], scales)
    if heir is None:
        for item in items:
            lay_down(play, member, item)
        tell(play, member, f"leaves {gear} behind", seen=True)
        return
    must_have_room(play, heir, gaining=items)
    for item in items:
        hand_over(play, item, heir.character)
    pay(play, member.character, heir.character, scales)
    line = Line(heir.shown_name, f"takes up {gear} from {member.shown_name}", mark="item")
    play.log(line, about=[heir, member], secret=not (heir.is_open or member.is_open))


@loose_end
def _unclaimed(state: TableState, viewer: Viewer) -> Iterator[LooseEnd]:
    for member in state.members:
        if member.is_lead and member.character.perished and viewer.acts_for(member):
            names = [each.name for each in belongings(state, member)]
            if gear := worth(names, member.character.scales):
                button = asks("Pass it on", "pass_on", member=member.pk)
                yield LooseEnd(f"gear-{member.pk}", f"{member.shown_name}'s gear", gear, (button,))
