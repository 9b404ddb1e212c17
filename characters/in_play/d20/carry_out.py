"""Triggered rows become changes to the table. One function for each verb."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import singledispatch

from campaigns.engine.cards.reminders import remind
from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from characters.derived.conditions import apply_condition, remove_conditions
from characters.derived.d20.sources import Carried
from characters.in_play.d20 import vitals
from characters.in_play.d20.aims import Aims, whom
from characters.in_play.d20.costs import within_limits
from characters.in_play.d20.lasting import how_long
from characters.in_play.d20.state import sheet_of
from rules.models.d20 import Condition
from rules.resolvers.d20.stats import Capacity
from rules.resolvers.effects import (
    EffectRow,
    Fired,
    Lasting,
    Situation,
    Source,
    To,
    When,
    fire,
    sentence,
)
from rules.resolvers.effects.terms import USES
from rules.resolvers.effects.verbs import d20 as verbs
from rules.resolvers.effects.verbs.d20 import D20Holder


@dataclass(frozen=True)
class Moment:
    """One fired row, landing on one Character."""

    play: Play
    holder: CastMember
    target: CastMember
    fired: Fired
    aims: Aims

    @property
    def is_an_action(self) -> bool:
        """A deliberate use, which others may answer, rather than itself an answer."""
        is_cue = self.fired.source.holder is D20Holder.CUE
        return self.fired.when in USES and not (self.aims.reacting or is_cue)

    def tell(self, what: str, *details: str) -> None:
        line = Line(self.target.shown_name, what, details=details, minor=True)
        self.play.log(line, about=[self.target])

    @property
    def cause(self) -> str:
        return "" if self.holder.hidden else self.fired.source.name

    @property
    def because(self) -> str:
        return f" from {self.cause}" if self.cause else ""

    def as_felt(self, source: Source) -> Source:
        """What the hidden leave on others does not go by the name of their Skill."""
        unseen = self.holder.hidden and self.target != self.holder
        return replace(source, name="Something unseen") if unseen else source

    @property
    def this_item(self) -> Carried | None:
        inventory = sheet_of(self.play.state, self.holder).inventory
        return next((each for each in inventory if each.item.pk == self.fired.source.item), None)


def set_off(
    play: Play,
    member: CastMember,
    when: When,
    aims: Aims,
    situation: Situation | None = None,
    *,
    but_for: Collection[Fired] = (),
) -> list[Fired]:
    """Fire this Character's Traits, items and so on for a moment of play."""
    fired = fire(sheet_of(play.state, member).sources, when, situation or Situation())
    due = within_limits(play, member, [each for each in fired if each not in but_for], None)
    carry_out(play, member, due, aims)
    return due


def carry_out(play: Play, holder: CastMember, fired: Iterable[Fired], aims: Aims) -> None:
    """What a row causes sets off nothing further, so nothing loops."""
    for each in fired:
        targets = whom(play.state, holder, each, aims)
        if targets is None:
            leave_to_director(play, holder, each)
        for target in targets or ():
            change_for(each.change, Moment(play, holder, target, each, aims))


def leave_to_director(play: Play, holder: CastMember, fired: Fired) -> None:
    change = fired.change
    row = change.source.rows[0] if isinstance(change, Lasting) else EffectRow(When.ALWAYS, change)  # type: ignore[arg-type]
    aimed = EffectRow(When.ALWAYS, row.do, row.only_if, fired.to, fired.within, fired.lasts)
    text = sentence(aimed, play.state.library.names_in(fired.source.pack))
    remind(play, holder, fired.source.name, text[0].upper() + text[1:])


@singledispatch
def change_for(change: object, moment: Moment) -> None:
    """Damage, attacks and moves are registered beside the rules that they follow."""
    raise NotImplementedError(f"Nothing carries out {type(change).__name__}.")


@change_for.register
def _heal(change: verbs.Heal, moment: Moment) -> None:
    # A Trait with nothing to heal says nothing. A deliberate use still owes an answer.
    if moment.is_an_action or sheet_of(moment.play.state, moment.target).hp.used:
        vitals.heal(moment.play, moment.target, change.amount, cause=moment.cause)


@change_for.register
def _points(change: verbs.ChangePoints, moment: Moment) -> None:
    sheet = sheet_of(moment.play.state, moment.target)
    stat, column = (sheet.sp, "sp_spent") if change.stat is Capacity.SP else (sheet.ep, "ep_spent")
    left = max(0, min(stat.maximum, stat.left + change.delta))
    moment.play.update(moment.target.character, **{column: stat.maximum - left})
    moved = abs(left - stat.left) if moment.target.is_open else change.amount
    verb = "regains" if change.delta > 0 else "loses"
    moment.tell(f"{verb} {moved} {change.stat.label}{moment.because}")


@change_for.register
def _lasting(change: Lasting, moment: Moment) -> None:
    source = moment.as_felt(change.source)
    _leave(moment, source, f"is affected by {source.name}")


def _leave(moment: Moment, what: Condition | Source, told: str) -> None:
    play, holder, bearer = moment.play, moment.holder, moment.target
    lasts = how_long(play.state, holder, bearer, what.rows, moment.fired.lasts)
    sheet = sheet_of(play.state, bearer)
    apply_condition(play, sheet, what, lasts=lasts, caused_by=holder.character)
    moment.tell(told, f"{lasts.label}.")


def _condition(reference: str, moment: Moment) -> Condition | None:
    return moment.play.state.library.find(Condition, reference, moment.fired.source.pack)


@change_for.register
def _apply(change: verbs.ApplyCondition, moment: Moment) -> None:
    if condition := _condition(change.condition, moment):
        _leave(moment, condition, f"gains {condition.name}{moment.because}")


@change_for.register
def _remove(change: verbs.RemoveCondition, moment: Moment) -> None:
    condition, sheet = (
        _condition(change.condition, moment),
        sheet_of(moment.play.state, moment.target),
    )
    if condition and remove_conditions(moment.play, sheet, keys={condition.key}):
        moment.tell(f"is rid of {condition.name}")


@change_for.register
def _spend(change: verbs.SpendItem, moment: Moment) -> None:
    if (held := moment.this_item) and held.uses_left:
        moment.play.update(held.item, uses_spent=held.item.uses_spent + 1)
        moment.tell(f"spends a use of {held.name}")


@change_for.register
def _break(change: verbs.BreakItem, moment: Moment) -> None:
    if (held := moment.this_item) and not held.item.broken:
        moment.play.update(held.item, broken=True)
        moment.tell(f"breaks {held.name}", f"{moment.fired.source.name}.")


@change_for.register
def _repair(change: verbs.RepairItem, moment: Moment) -> None:
    everything = sheet_of(moment.play.state, moment.target).inventory
    for held in [moment.this_item] if moment.fired.to is To.THIS_ITEM else everything:
        if held and held.item.broken:
            moment.play.update(held.item, broken=False)
            moment.tell(f"has {held.name} repaired", f"{moment.fired.source.name}.")


@change_for.register
def _remind(change: verbs.Remind, moment: Moment) -> None:
    remind(moment.play, moment.holder, moment.fired.source.name, change.text)
