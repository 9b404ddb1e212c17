"""Carrying out Proscenium's effects. Damage, attacks and moves are in `campaigns.d20`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from campaigns.engine.cards.reminders import remind
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from characters.derived.conditions import Affliction, apply_condition
from characters.derived.d20.sources import Carried
from characters.in_play.d20 import vitals
from characters.in_play.d20.aims import Aims, whom
from characters.in_play.d20.costs import within_limits
from characters.in_play.d20.lasting import how_long
from characters.in_play.d20.state import sheet_of
from characters.in_play.effects import Effect, carries_out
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
class D20Effect(Effect):
    aims: Aims

    @property
    def is_an_action(self) -> bool:
        """Whether it is a deliberate use, which others may react to, and not itself a reaction."""
        is_cue = self.fired.source.holder is D20Holder.CUE
        return self.fired.when in USES and not (self.aims.reacting or is_cue)

    @property
    def because(self) -> str:
        return f" from {self.cause}" if self.cause else ""

    def leave(self, what: Affliction) -> None:
        play, holder = self.play, self.holder
        lasts = how_long(play.state, holder, self.target, what.rows, self.fired.lasts)
        sheet = sheet_of(play.state, self.target)
        apply_condition(play, sheet, what, lasts=lasts, caused_by=holder.character)
        if isinstance(what, Source):
            self.tell(f"is affected by {what.name}", f"{lasts.label}.")
        else:
            self.tell(f"gains {what.name}{self.because}", f"{lasts.label}.")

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
            D20Effect(play, holder, target, each, aims).carry_out()


def leave_to_director(play: Play, holder: CastMember, fired: Fired) -> None:
    change = fired.change
    row = change.source.rows[0] if isinstance(change, Lasting) else EffectRow(When.ALWAYS, change)  # type: ignore[arg-type]
    aimed = EffectRow(When.ALWAYS, row.do, row.only_if, fired.to, fired.within, fired.lasts)
    text = sentence(aimed, play.state.library.names_in(fired.source.pack))
    remind(play, holder, fired.source.name, text[0].upper() + text[1:])


@carries_out(verbs.Heal)
def _heal(change: verbs.Heal, effect: D20Effect) -> None:
    # With nothing to heal, only a deliberate use is logged. A Trait stays silent.
    if effect.is_an_action or sheet_of(effect.play.state, effect.target).hp.used:
        vitals.heal(effect.play, effect.target, change.amount, cause=effect.cause)


@carries_out(verbs.ChangePoints)
def _points(change: verbs.ChangePoints, effect: D20Effect) -> None:
    sheet = sheet_of(effect.play.state, effect.target)
    stat, column = (sheet.sp, "sp_spent") if change.stat is Capacity.SP else (sheet.ep, "ep_spent")
    left = max(0, min(stat.maximum, stat.left + change.delta))
    effect.play.update(effect.target.character, **{column: stat.maximum - left})
    moved = abs(left - stat.left) if effect.target.is_open else change.amount
    verb = "regains" if change.delta > 0 else "loses"
    effect.tell(f"{verb} {moved} {change.stat.label}{effect.because}")


@carries_out(verbs.SpendItem)
def _spend(change: verbs.SpendItem, effect: D20Effect) -> None:
    if (held := effect.this_item) and held.uses_left:
        effect.play.update(held.item, uses_spent=held.item.uses_spent + 1)
        effect.tell(f"spends a use of {held.name}")


@carries_out(verbs.BreakItem)
def _break(change: verbs.BreakItem, effect: D20Effect) -> None:
    if (held := effect.this_item) and not held.item.broken:
        effect.play.update(held.item, broken=True)
        effect.tell(f"breaks {held.name}", f"{effect.fired.source.name}.")


@carries_out(verbs.RepairItem)
def _repair(change: verbs.RepairItem, effect: D20Effect) -> None:
    everything = sheet_of(effect.play.state, effect.target).inventory
    for held in [effect.this_item] if effect.fired.to is To.THIS_ITEM else everything:
        if held and held.item.broken:
            effect.play.update(held.item, broken=False)
            effect.tell(f"has {held.name} repaired", f"{effect.fired.source.name}.")
