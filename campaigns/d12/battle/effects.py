"""Carrying out what the effects engine fires."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import singledispatch

from campaigns.d12.battle import knowledge
from campaigns.d12.battle.actions import live_board
from campaigns.d12.battle.lasting import late_rows
from campaigns.d12.cast.harm import hurt, mend
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.making import put
from campaigns.engine.cards.reminders import remind
from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.derived.conditions import LATE, apply_condition, remove_conditions
from characters.in_play.d12.state import sheet_of
from rules.models.d12 import D12Condition
from rules.resolvers.effects import Fired, Lasting, Lasts, Source, To
from rules.resolvers.effects.verbs import d12 as verbs
from rules.resolvers.wording import signed

NEEDS_A_BATTLE = (verbs.GiveChance, verbs.Move, verbs.ExtraMove, verbs.ExploitWeakness)
SHIFTED: dict[type[verbs.Shift], str] = {
    verbs.Presence: "Presence",
    verbs.AttackBonus: "Attack",
    verbs.HarmDealt: "Harm dealt to each enemy",
    verbs.HarmTaken: "Harm taken from each Attack",
    verbs.ChanceRolled: "to Chance rolls",
}


@dataclass(frozen=True)
class Moment:
    """One fired row, reaching one character."""

    play: Play
    holder: CastMember
    target: CastMember
    fired: Fired
    # The Weakness that the holder aimed at, if they chose one.
    weakness: str

    @property
    def board(self) -> Board:
        return live_board(self.play.state, self.holder)

    @property
    def cause(self) -> str:
        return self.fired.source.name

    def tell(self, what: str, *details: str, of: CastMember | None = None) -> None:
        member = of or self.target
        self.play.log(Line(member.shown_name, what, details=details, minor=True), about=[member])

    def condition(self, uuid: str) -> D12Condition | None:
        """None if its Pack has left the table, as it may have since an NPC was copied."""
        known = self.play.state.library.all(D12Condition)
        found = [each for each in known if str(each.uuid) == uuid]
        return max(found, key=lambda each: each.pack_id == self.fired.source.pack, default=None)


def carry_out(
    play: Play,
    board: Board | None,
    holder: CastMember,
    rows: Iterable[Fired],
    targets: Iterable[CastMember] = (),
    weakness: str = "",
) -> None:
    """In the order written, so a row finds everyone where the one before left them.

    Outside Battle there is no board, and what needs a map, a turn or Chance does nothing.
    """
    chosen = list(targets)
    for fired in rows:
        if board or not isinstance(fired.change, NEEDS_A_BATTLE):
            aimed = fired.to is To.TARGETS
            for target in chosen if aimed else _reached(play.state, board, holder, fired.to):
                change_for(fired.change, Moment(play, holder, target, fired, weakness))


def _reached(
    state: TableState, board: Board | None, holder: CastMember, to: To
) -> list[CastMember]:
    if to is To.ZONE_ENEMIES:
        return board.enemies(holder) if board else []
    if to is not To.ZONE_ALLIES:
        return [holder]
    beside = (lead for lead in state.leads if state.scene_of(lead) == state.scene_of(holder))
    return board.allies(holder) if board else [lead for lead in beside if lead != holder]


@singledispatch
def change_for(change: object, moment: Moment) -> None:
    """Exploiting a Weakness is registered beside the rules that it follows."""
    raise NotImplementedError(f"Nothing carries out {type(change).__name__}.")


def _leave(moment: Moment, what: D12Condition | Source, told: str) -> None:
    play, holder, bearer, lasts = moment.play, moment.holder, moment.target, moment.fired.lasts
    source = what if isinstance(what, Source) else play.state.library.source(what)

    def leave(part: D12Condition | Source, lasts: Lasts, whose: CastMember) -> str:
        sheet = sheet_of(play.state, bearer)
        apply_condition(play, sheet, part, lasts=lasts, caused_by=whose.character)
        words = lasts.label[0].lower() + lasts.label[1:]
        return words.replace(" my ", f" {whose.shown_name}'s ")

    late = lasts is Lasts.NEXT_TURN and late_rows(moment.board, holder, bearer, source.rows)
    if not late:
        moment.tell(f"{told} {leave(what, lasts, holder)}")
    elif late.rows == source.rows:
        moment.tell(f"{told} {leave(what, Lasts.THROUGH, late.through)}")
    else:
        until = leave(what, lasts, holder)
        rest = leave(
            replace(source, key=source.key + LATE, rows=late.rows), Lasts.THROUGH, late.through
        )
        moment.tell(f"{told} {until}", f"What cannot count by then lasts {rest}.")


@change_for.register
def _lasting(change: Lasting, moment: Moment) -> None:
    shift = change.source.rows[0].do
    assert isinstance(shift, verbs.Shift)
    _leave(moment, change.source, f"has {signed(shift.amount)} {SHIFTED[type(shift)]}")


@change_for.register
def _apply(change: verbs.ApplyCondition, moment: Moment) -> None:
    if condition := moment.condition(change.condition):
        _leave(moment, condition, f"gains {condition.name}")


@change_for.register
def _remove(change: verbs.RemoveCondition, moment: Moment) -> None:
    condition = moment.condition(change.condition)
    sheet = sheet_of(moment.play.state, moment.target)
    if condition and remove_conditions(moment.play, sheet, keys={condition.key}):
        moment.tell(f"is rid of {condition.name}")


@change_for.register
def _harm(change: verbs.DealHarm, moment: Moment) -> None:
    if not sheet_of(moment.play.state, moment.target).down:
        hurt(moment.play, moment.target, change.amount, cause=moment.cause)


@change_for.register
def _heal(change: verbs.Heal, moment: Moment) -> None:
    mend(moment.play, moment.target, change.amount, cause=moment.cause)


@change_for.register
def _give_chance(change: verbs.GiveChance, moment: Moment) -> None:
    fighter = moment.board.fighter(moment.target)
    moment.play.update(fighter, chance=fighter.chance + change.amount)
    moment.tell(f"gains {change.amount} Chance from {moment.cause}", f"Now {fighter.chance}.")


@change_for.register
def _move(change: verbs.Move, moment: Moment) -> None:
    pair = (moment.holder, moment.target)
    mover, other = pair if change.way is verbs.Way.JOIN else pair[::-1]
    zone = moment.board.zone_of(other)
    if zone != moment.board.zone_of(mover):
        put(moment.play, mover, zone)
        verb = "moves" if mover == moment.holder else "is pulled"
        moment.tell(f"{verb} to {zone.name}", of=mover)


@change_for.register
def _extra_move(change: verbs.ExtraMove, moment: Moment) -> None:
    fighter = moment.board.fighter(moment.target)
    moment.play.update(fighter, extra_moves=fighter.extra_moves + 1)
    own_turn = fighter.side == moment.board.battle.acting
    moment.tell(f"may Move once more {'this' if own_turn else 'next'} turn")


@change_for.register
def _reveal(change: verbs.RevealWeakness, moment: Moment) -> None:
    if hidden := knowledge.weaknesses(moment.play.state, moment.target, known=False):
        knowledge.reveal(moment.play, moment.target, hidden[0])
    else:
        moment.tell("has no hidden Weakness")


@change_for.register
def _prevent(change: verbs.PreventAttack, moment: Moment) -> None:
    """The GM's verdict on the guess has already seen to it."""


@change_for.register
def _remind(change: verbs.Remind, moment: Moment) -> None:
    remind(moment.play, moment.holder, moment.cause, change.text)
