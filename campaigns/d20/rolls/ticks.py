"""The "when it applies" boxes on a roll's card. Everyone who may answer sees the odds follow."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django import forms

from campaigns.d20.rolls.modifiers import Bonuses
from campaigns.engine.cards.dealing import CardField
from campaigns.engine.facts import Facts, Ticked, ticked_on
from campaigns.engine.marks import ByMember
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import ManyChips, RowField, TickField
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.models import Card, CastMember
from rules.resolvers.effects.d20 import Tick
from rules.typed_json import to_json


def tick_field(ticks: Iterable[Tick]) -> forms.MultipleChoiceField:
    """The same boxes in a dialog, for a roll that is made there and then."""
    boxes = [(tick.key, f"{tick.source}: {tick.label}") for tick in ticks]
    return forms.MultipleChoiceField(
        label="Tick whatever applies", choices=boxes, required=False, widget=ManyChips
    )


@dataclass(frozen=True, kw_only=True)
class CardBoxes(Facts):
    """The part of any card that has boxes."""

    rollers: ByMember[Bonuses] = field(default_factory=dict)


class TickForm(CommandForm):
    heading = "Does it apply?"

    card = CardField()
    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    box = forms.CharField(widget=forms.HiddenInput, strip=False)
    applies = TickField(label="It applies")


@command(TickForm, undoable=False)
def tick(play: Play, *, card: Card, member: CastMember, box: str, applies: bool) -> None:
    """It says nothing in the story: the roll's reasons will name whatever was ticked."""
    bonuses, ticked = CardBoxes.on(card).rollers.get(member.pk), ticked_on(card)
    if not bonuses or box not in (each.key for each in bonuses.ticks):
        raise Refusal("That card has no such box.")
    others = set(ticked.get(member.pk, ())) - {box}
    ticked[member.pk] = sorted(others | {box} if applies else others)
    play.update(card, ticked=to_json(ticked, Ticked))
