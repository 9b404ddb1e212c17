"""Carrying out Three Phases' effects. Exploiting a Weakness is in `weaknesses`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.d12.battle import knowledge
from campaigns.d12.battle.actions import live_board
from campaigns.d12.battle.lasting import late_rows
from campaigns.d12.cast.harm import hurt, mend
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.making import put
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.derived.conditions import LATE, Affliction, apply_condition
from characters.in_play.d12.state import sheet_of
from characters.in_play.effects import Effect, carries_out
from rules.resolvers.effects import Fired, Lasts, Source, To
from rules.resolvers.effects.terms import BY_TURNS
from rules.resolvers.effects.verbs import d12 as verbs
from rules.resolvers.wording import signed

NEEDS_A_BATTLE = (verbs.GiveChance, verbs.Move, verbs.ExtraMove, verbs.ExploitWeakness)
SHIFTED: dict[type[verbs.AmountVerb], str] = {
    verbs.Presence: "Presence",
    verbs.AttackBonus: "Attack",
    verbs.HarmDealt: "Harm dealt to each enemy",
    verbs.HarmTaken: "Harm taken from each Attack",
    verbs.ChanceRolled: "to Chance rolls",
}


@dataclass(frozen=True)
class D12Effect(Effect):
    # The Weakness that the holder aimed at, if they chose one.
    weakness: str

    @property
    def board(self) -> Board:
        return live_board(self.play.state, self.holder)

    def leave(self, what: Affliction) -> None:
        holder, lasts = self.holder, self.fired.lasts
        if isinstance(what, Source):
            source, shift = what, what.rows[0].do
            assert isinstance(shift, verbs.AmountVerb)
            told = f"has {signed(shift.amount)} {SHIFTED[type(shift)]}"
        else:
            source, told = self.play.state.library.source(what), f"gains {what.name}"
        late = lasts is Lasts.NEXT_TURN and late_rows(self.board, holder, self.target, source.rows)
        if not late:
            self.tell(f"{told} {self._apply(what, lasts, holder)}")
        elif late.rows == source.rows:
            self.tell(f"{told} {self._apply(what, Lasts.THROUGH, late.through)}")
        else:
            until = self._apply(what, lasts, holder)
            part = replace(source, key=source.key + LATE, rows=late.rows)
            rest = self._apply(part, Lasts.THROUGH, late.through)
            self.tell(f"{told} {until}", f"What cannot count by then lasts {rest}.")

    def _apply(self, what: Affliction, lasts: Lasts, whose: CastMember) -> str:
        """Returns how long it lasts, in words. `whose` turn ends it, if a turn does."""
        sheet = sheet_of(self.play.state, self.target)
        apply_condition(self.play, sheet, what, lasts=lasts, caused_by=whose.character)
        if lasts in BY_TURNS and whose.hidden and not self.target.hidden:
            return "for a round"
        words = lasts.label[0].lower() + lasts.label[1:]
        return words.replace(" my ", f" {whose.shown_name}'s ")


def carry_out(
    play: Play,
    board: Board | None,
    holder: CastMember,
    rows: Iterable[Fired],
    targets: Iterable[CastMember] = (),
    weakness: str = "",
) -> None:
    """Carry out the rows in order, so that each sees the moves made by those before it.

    Outside Battle there is no board, and what needs a map, a turn or Chance does nothing.
    """
    chosen = list(targets)
    for fired in rows:
        if board or not isinstance(fired.change, NEEDS_A_BATTLE):
            aimed = fired.to is To.TARGETS
            for target in chosen if aimed else _reached(play.state, board, holder, fired.to):
                D12Effect(play, holder, target, fired, weakness).carry_out()


def _reached(
    state: TableState, board: Board | None, holder: CastMember, to: To
) -> list[CastMember]:
    if to is To.ZONE_ENEMIES:
        return board.enemies(holder) if board else []
    if to is not To.ZONE_ALLIES:
        return [holder]
    beside = (lead for lead in state.leads if state.scene_of(lead) == state.scene_of(holder))
    return board.allies(holder) if board else [lead for lead in beside if lead != holder]


@carries_out(verbs.DealHarm)
def _harm(change: verbs.DealHarm, effect: D12Effect) -> None:
    if not sheet_of(effect.play.state, effect.target).down:
        hurt(effect.play, effect.target, change.amount, cause=effect.cause)


@carries_out(verbs.Heal)
def _heal(change: verbs.Heal, effect: D12Effect) -> None:
    mend(effect.play, effect.target, change.amount, cause=effect.cause)


@carries_out(verbs.GiveChance)
def _give_chance(change: verbs.GiveChance, effect: D12Effect) -> None:
    fighter = effect.board.fighter(effect.target)
    effect.play.update(fighter, chance=fighter.chance + change.amount)
    effect.tell(f"gains {change.amount} Chance from {effect.cause}", f"Now {fighter.chance}.")


@carries_out(verbs.Move)
def _move(change: verbs.Move, effect: D12Effect) -> None:
    pair = (effect.holder, effect.target)
    mover, other = pair if change.way is verbs.Way.JOIN else pair[::-1]
    zone = effect.board.zone_of(other)
    if zone != effect.board.zone_of(mover):
        put(effect.play, mover, zone)
        verb = "moves" if mover == effect.holder else "is pulled"
        effect.tell(f"{verb} to {zone.name}", of=mover)


@carries_out(verbs.ExtraMove)
def _extra_move(change: verbs.ExtraMove, effect: D12Effect) -> None:
    fighter = effect.board.fighter(effect.target)
    effect.play.update(fighter, extra_moves=fighter.extra_moves + 1)
    own_turn = fighter.side == effect.board.battle.acting
    effect.tell(f"may Move once more {'this' if own_turn else 'next'} turn")


@carries_out(verbs.RevealWeakness)
def _reveal(change: verbs.RevealWeakness, effect: D12Effect) -> None:
    if hidden := knowledge.weaknesses(effect.play.state, effect.target, known=False):
        knowledge.reveal(effect.play, effect.target, hidden[0])
    else:
        effect.tell("has no hidden Weakness")


@carries_out(verbs.PreventAttack)
def _prevent(change: verbs.PreventAttack, effect: D12Effect) -> None:
    """Nothing to do: `prevention` stopped the Attack when the GM judged the guess."""
