"""A Player claims that a Skill or Tactic helps, and play goes on. The GM may veto it afterwards.

The claim waits among the GM's loose ends until that Character's next Task, or until it lapses.
"""

from collections.abc import Iterator

from campaigns.d12.tasks.dealing import deal_task, task_on
from campaigns.engine.cards.dealing import CardField, deal
from campaigns.engine.lines import Line
from campaigns.engine.projection.buttons import does
from campaigns.engine.projection.cards import card_kind
from campaigns.engine.projection.loose_ends import LooseEnd, loose_end
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember


def claim(play: Play, member: CastMember, answered: Card, help: str) -> None:
    facts = {name: answered.facts.get(name) for name in ("title", "task", "reason", "averts")}
    deal(play, "claim", member, facts | {"help": help}, secret=True, withdrawable=False)


def let_claims_stand(play: Play, member: CastMember) -> None:
    for card in play.state.rows(Card):
        if card.kind == "claim" and card.member_id == member.pk:
            play.archive(card)


@card_kind("claim")
def _face(card: Card, state: TableState, viewer: Viewer) -> None:
    return None


@loose_end
def _claims(state: TableState, viewer: Viewer) -> Iterator[LooseEnd]:
    for card in state.rows(Card) if viewer.is_director else ():
        if card.kind == "claim":
            name = state.member(card.member_id).character.name
            yield LooseEnd(
                f"card-{card.pk}",
                f"{name} had help from {card.facts['help']}",
                "It stands unless you veto it.",
                (does("Veto", "veto_help", card=card.pk),),
            )


class VetoForm(CommandForm):
    heading = "Veto this help"
    lede = "The Task is tried again, on one die."
    submits = (Submit("Veto"),)

    card = CardField("claim")


@command(VetoForm, director_only=True)
def veto_help(play: Play, *, card: Card) -> None:
    member = play.state.member(card.member_id)
    play.archive(card)
    reason, averts = card.facts["reason"], card.facts.get("averts")
    deal_task(play, member, task_on(card), reason, averts=averts, unhelped=True)
    what = f"rules that {card.facts['help']} does not help {member.shown_name}"
    play.log(Line(play.seat.name, what, details=("The Task is tried again.",)), about=[member])
