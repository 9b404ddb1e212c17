"""The "when it applies" boxes on a roll's card. Everyone who may answer sees the odds follow."""

from collections.abc import Iterable

from django import forms

from campaigns.engine.cards.dealing import CardField
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import ManyChips, RowField, TickField
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.models import Card, CastMember
from rules.resolvers.effects import Tick


def tick_field(ticks: Iterable[Tick]) -> forms.MultipleChoiceField:
    """The same boxes in a dialog, for a roll that is made there and then."""
    boxes = [(tick.key, f"{tick.source}: {tick.label}") for tick in ticks]
    return forms.MultipleChoiceField(
        label="Tick whatever applies", choices=boxes, required=False, widget=ManyChips
    )


class TickForm(CommandForm):
    heading = "Does it apply?"

    card = CardField()
    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    box = forms.CharField(widget=forms.HiddenInput, strip=False)
    applies = TickField(label="It applies")


@command(TickForm, undoable=False)
def tick(play: Play, *, card: Card, member: CastMember, box: str, applies: bool) -> None:
    """It says nothing in the story: the roll's reasons will name whatever was ticked."""
    side = str(member.pk)
    offered = card.facts.get("rollers", {}).get(side, {}).get("ticks", ())
    if box not in (each["key"] for each in offered):
        raise Refusal("That card has no such box.")
    ticked = set(card.ticked.get(side, ())) - {box} | ({box} if applies else set())
    play.update(card, ticked={**card.ticked, side: sorted(ticked)})
