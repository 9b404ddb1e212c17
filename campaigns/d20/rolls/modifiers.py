"""A Character's effects on a roll: frozen onto its card, and followed up once the dice fall."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from campaigns.engine.runner.play import Play
from campaigns.models import Card, CastMember
from characters.derived.conditions import remove_conditions
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.carry_out import carry_out
from characters.in_play.d20.costs import within_limits
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.modifiers import Dial, Modifier
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects import Fired, RollKind, Situation, Source, after_roll, roll_effects

Frozen = dict[str, Any]


@dataclass(frozen=True)
class Use:
    """The Skill or item that a roll is for, whose own rows follow from the outcome."""

    name: str
    key: str
    item: int | None
    targets: tuple[int, ...]


def paid_for(play: Play, use: Use | None) -> dict[str, Any]:
    """A use's card is part of the action that paid for it: undo refunds it, and nothing else."""
    return {"action": play.action, "withdrawable": False} if use else {}


@dataclass(frozen=True)
class TickView:
    """A "when it applies" box."""

    member: int
    key: str
    source: str
    label: str
    ticked: bool


def freeze_roll(
    play: Play, member: CastMember, kind: RollKind, talent: Talent | None, use: Use | None = None
) -> Frozen:
    """All that one Character brings to a roll. A card keeps it in `facts["rollers"]`, by id."""
    frozen = {
        "kind": kind.value,
        "talent": talent and talent.value,
        "using": use and use.key,
        "item": use and use.item,
        "targets": list(use.targets) if use else [],
    }
    return frozen | freeze(sheet_of(play.state, member).sources, _situation(frozen))


def _situation(frozen: Frozen, ticked: Collection[str] = ()) -> Situation:
    return Situation(
        roll=RollKind(frozen["kind"]),
        talent=Talent(frozen["talent"]) if frozen["talent"] else None,
        item=frozen["item"],
        using=frozen["using"],
        ticked=frozenset(ticked),
    )


def freeze(sources: Collection[Source], situation: Situation) -> Frozen:
    """The modifiers that always count, and those that each tick box would add."""
    plain = roll_effects(sources, situation)
    ticks = []
    for tick in plain.ticks:
        ticked = roll_effects(sources, replace(situation, ticked=frozenset({tick.key})))
        added = Counter(ticked.modifiers) - Counter(plain.modifiers)
        ticks.append({**vars(tick), "modifiers": _dump(added.elements())})
    return {"modifiers": _dump(plain.modifiers), "ticks": ticks}


def _dump(modifiers: Iterable[Modifier]) -> list[list[Any]]:
    return [[each.source, each.dial.value, each.amount] for each in modifiers]


@dataclass(frozen=True)
class Roller:
    """One Character's side of a roll, with the boxes as they are now ticked."""

    member_id: int
    frozen: Frozen
    ticked: Collection[str] = ()

    @classmethod
    def on(cls, card: Card, member_id: int) -> "Roller":
        key = str(member_id)
        return cls(member_id, card.facts["rollers"][key], card.ticked.get(key, ()))

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """To be rolled from Novice: all Prowess is among these."""
        ticks = [tick for tick in self.frozen["ticks"] if tick["key"] in self.ticked]
        stored = [*self.frozen["modifiers"], *(m for tick in ticks for m in tick["modifiers"])]
        return tuple(Modifier(source, Dial(dial), amount) for source, dial, amount in stored)

    @property
    def ticks(self) -> tuple[TickView, ...]:
        return tuple(
            TickView(self.member_id, t["key"], t["source"], t["label"], t["key"] in self.ticked)
            for t in self.frozen["ticks"]
        )

    def follow(self, play: Play, *, kept: int, succeeded: bool) -> None:
        """Carry out whatever the dice set off."""
        self.act_on(play, self.set_off(play, kept=kept, succeeded=succeeded))

    def set_off(self, play: Play, *, kept: int, succeeded: bool) -> list[Fired]:
        member = play.state.member(self.member_id)
        situation = _situation(self.frozen, self.ticked)
        # What came after the card was dealt did not count, so it is for the next roll.
        since = {
            source.key
            for source in sheet_of(play.state, member).conditions
            if not {*roll_effects([source], situation).modifiers} <= {*self.modifiers}
        }
        return fired_by_roll(play, member, situation, kept=kept, succeeded=succeeded, spare=since)

    def act_on(self, play: Play, fired: Iterable[Fired]) -> None:
        targets = tuple(each for each in play.state.members if each.pk in self.frozen["targets"])
        carry_out(play, play.state.member(self.member_id), fired, Aims(targets=targets))


def fired_by_roll(
    play: Play,
    member: CastMember,
    situation: Situation,
    *,
    kept: int,
    succeeded: bool,
    spare: Collection[str] = (),
) -> list[Fired]:
    """Bonuses to "the next roll" are used up here, but for those with a key in `spare`."""
    sheet = sheet_of(play.state, member)
    sources = sheet.sources
    remove_conditions(play, sheet, keys={*roll_effects(sources, situation).used_up} - {*spare})
    fired = after_roll(sources, situation, kept=kept, succeeded=succeeded)
    return within_limits(play, member, fired, situation.using)
