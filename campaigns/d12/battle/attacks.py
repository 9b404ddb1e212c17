"""The Attack that closes a Character's turn. It does not roll."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from django import forms

from campaigns.cast import choices
from campaigns.d12.battle.actions import Action, ActorForm, may, names, spend, whose
from campaigns.d12.cast.harm import hurt
from campaigns.d12.state import sheet_of
from campaigns.d12.zones.board import Board
from campaigns.log.lines import Line
from campaigns.models import CastMember
from campaigns.projection.buttons import Button, asks, does
from campaigns.runner.fields import ManyChips, RowsField, TickField
from campaigns.runner.forms import Submit
from campaigns.runner.play import Play
from campaigns.runner.refusals import Refusal, Stale
from campaigns.runner.registry import command
from campaigns.state import TableState
from rules.resolvers.d12.attacks import attack_harm, attack_total, is_even_split, split_attack
from rules.resolvers.effects import Figure
from rules.resolvers.wording import counted, listed

MOST_LISTED = 6


def total_of(state: TableState, member: CastMember) -> Figure[int]:
    sheet = sheet_of(state, member)
    return attack_total(sheet.presence.value, sheet.sources)


def splits(total: int, shares: Iterable[int]) -> str:
    parts = list(shares)
    if len(parts) > MOST_LISTED:
        sizes = sorted(Counter(parts).items(), reverse=True)
        return f"Attack {total} splits into {listed(f'{size} ×{count}' for size, count in sizes)}."
    return f"Attack {total}" + (f" splits {'/'.join(map(str, parts))}." if parts[1:] else ".")


def strike(play: Play, attacker: CastMember, target: CastMember, share: int) -> None:
    """One share of any Attack, after what raises and lowers it."""
    sources = (sheet_of(play.state, each).sources for each in (attacker, target))
    harm = attack_harm(share, *sources)
    hurt(play, target, harm.value, reasons=harm.reasons and (f"Struck for {share}.", *harm.reasons))


def attack_button(board: Board, member: CastMember, css: str = "btn") -> Button:
    enemies, total = board.enemies(member), total_of(board.state, member).value
    if not enemies:
        return does("End turn", "attack", css, "nobody is engaged", **whose(board, member))
    aim = f"to {enemies[0].shown_name}" if len(enemies) == 1 else f"among {len(enemies)}"
    return asks("Attack", "attack", css, f"{total} {aim}", **whose(board, member))


class ShareChips(ManyChips):
    template_name = "campaigns/d12/battle/shares.html"


class AttackForm(ActorForm):
    director_fields = ("waive",)

    # The total and the enemies that the dialog showed.
    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    extra = RowsField(
        choices.anyone, required=False, missing="They are not engaged.", widget=ShareChips
    )
    waive = TickField(label="Waive the Attack")

    def prepare(self) -> None:
        super().prepare()
        self.total, self.enemies = total_of(self.state, self.actor), self.board.enemies(self.actor)
        self.share, self.remainder = divmod(self.total.value, len(self.enemies) or 1)
        self.situation = " ".join(map(str, [self.total.value, *(e.pk for e in self.enemies)]))
        self.narrow("extra", self.enemies)

    def draw(self) -> None:
        total, count = self.total.value, len(self.enemies)
        self.heading = f"{self.actor.shown_name} Attacks" if count else "Nobody is engaged"
        self.lede = " ".join((*self._workings(), self._ending()))
        larger = [each.pk for each in self.enemies[: self.remainder]]
        self.initial.update(shown=self.situation, extra=larger)
        extra = self.fields["extra"]
        extra.widget.attrs.update(share=self.share, remainder=self.remainder)
        extra.label = "Shares"
        if self.remainder:
            extra.help_text = f"Choose {self.remainder} to take the larger share."
        self.submits = (Submit(f"Attack for {total}" if count else "End turn"),)
        if self.viewer.is_director:
            self.submits += (Submit("Waive it", "waive", "on", style=""),)

    def _workings(self) -> Iterator[str]:
        total = self.total.value
        _, *bonuses = self.total.reasons
        yield from (*sheet_of(self.state, self.actor).presence.reasons, *bonuses)
        yield splits(total, split_attack(total, len(self.enemies)))

    def _ending(self) -> str:
        kinds = (Action.MOVE, Action.TASK)
        unused = " or ".join(each.label for each in kinds if may(self.board, self.actor, each))
        return f"It ends the turn, with no {unused}." if unused else "It ends the turn."

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        shown, extra = values.pop("shown"), values.pop("extra")
        if shown not in ("", self.situation):
            raise Stale("The Attack or its enemies have changed. Close this and look again.")
        larger = extra if shown or extra else self.enemies[: self.remainder]
        return values | {"shares": {each: self.share + (each in larger) for each in self.enemies}}


@command(AttackForm)
def attack(
    play: Play,
    *,
    board: Board,
    member: CastMember,
    shares: dict[CastMember, int],
    waive: bool = False,
) -> None:
    if shares and not (member.is_lead or waive):
        raise Refusal("An NPC makes one of its named Attacks.")
    spend(play, board, member, Action.ATTACK)
    name, played = member.shown_name, play.on_behalf_of(member)
    if waive or not shares:
        why = (f"{play.seat.name} waives the Attack.",) if shares else played
        play.log(Line(name, "ends their turn", details=why, minor=True), about=[member])
        return
    total = total_of(play.state, member)
    larger = counted(total.value % len(shares), "enemy takes", "enemies take")
    even = is_even_split(total.value, list(shares.values()))
    play.rule(even, f"The split must be even: exactly {larger} the larger share.")
    details = (*total.reasons, splits(total.value, shares.values()), *played)
    play.log(Line(name, f"Attacks {names(list(shares))}", details=details), about=[member, *shares])
    for enemy, share in shares.items():
        if share:
            strike(play, member, enemy, share)
