"""A Character's effects on a roll: frozen onto its card, and followed up once the dice fall."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from campaigns.engine.cards.groups import CalledFacts
from campaigns.engine.facts import ticked_on
from campaigns.engine.marks import ByMember, MemberId, SourceKey
from campaigns.engine.runner.play import Play
from campaigns.models import Card, CastMember
from characters.derived.conditions import remove_conditions
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.carry_out import carry_out
from characters.in_play.d20.costs import within_limits
from characters.in_play.d20.ids import ItemId
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.modifiers import Modifier
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects import Fired, RollKind, Situation, Source, after_roll
from rules.resolvers.effects.d20 import roll_effects


@dataclass(frozen=True)
class Use:
    """The Skill or item that a roll is for, whose own rows follow from the outcome."""

    name: str
    key: str
    item: int | None
    targets: tuple[int, ...]


def paid_for(play: Play, use: Use | None) -> dict[str, Any]:
    """A use's card cannot be withdrawn. It joins the action that paid, so undo refunds it."""
    return {"action": play.action, "withdrawable": False} if use else {}


@dataclass(frozen=True)
class TickView:
    """A "when it applies" box."""

    member: int
    key: str
    source: str
    label: str
    ticked: bool


@dataclass(frozen=True)
class Box:
    """A "when it applies" box, and the modifiers that ticking it adds."""

    key: SourceKey
    source: str
    label: str
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True)
class Bonuses:
    """A roller's modifiers. Prowess is among them, so the roll starts from Novice."""

    modifiers: tuple[Modifier, ...]
    ticks: tuple[Box, ...]

    def counting(self, ticked: Collection[str]) -> tuple[Modifier, ...]:
        added = (each for box in self.ticks if box.key in ticked for each in box.modifiers)
        return (*self.modifiers, *added)

    def boxes(self, member_id: int, ticked: Collection[str]) -> tuple[TickView, ...]:
        return tuple(
            TickView(member_id, box.key, box.source, box.label, box.key in ticked)
            for box in self.ticks
        )


@dataclass(frozen=True)
class FrozenRoll(Bonuses):
    """All that one Character brings to a roll."""

    kind: RollKind
    talent: Talent | None
    using: SourceKey | None
    item: ItemId | None
    targets: tuple[MemberId, ...]


@dataclass(frozen=True, kw_only=True)
class RollFacts(CalledFacts):
    rollers: ByMember[FrozenRoll]

    def roller(self, card: Card, member_id: int) -> "Roller":
        return Roller(member_id, self.rollers[member_id], ticked_on(card).get(member_id, ()))


def freeze_roll(
    play: Play, member: CastMember, kind: RollKind, talent: Talent | None, use: Use | None = None
) -> FrozenRoll:
    using, item, targets = (use.key, use.item, use.targets) if use else (None, None, ())
    situation = Situation(roll=kind, talent=talent, item=item, using=using)
    bonuses = freeze(sheet_of(play.state, member).sources, situation)
    return FrozenRoll(bonuses.modifiers, bonuses.ticks, kind, talent, using, item, targets)


def freeze(sources: Collection[Source], situation: Situation) -> Bonuses:
    """The modifiers that always count, and those that each tick box would add."""
    plain = roll_effects(sources, situation)
    boxes = []
    for tick in plain.ticks:
        ticked = roll_effects(sources, replace(situation, ticked=frozenset({tick.key})))
        added = Counter(ticked.modifiers) - Counter(plain.modifiers)
        boxes.append(Box(tick.key, tick.source, tick.label, tuple(added.elements())))
    return Bonuses(plain.modifiers, tuple(boxes))


@dataclass(frozen=True)
class Roller:
    """One Character's side of a roll, with the boxes as they are now ticked."""

    member_id: int
    frozen: FrozenRoll
    ticked: Collection[str] = ()

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.frozen.counting(self.ticked)

    @property
    def ticks(self) -> tuple[TickView, ...]:
        return self.frozen.boxes(self.member_id, self.ticked)

    def follow(self, play: Play, *, kept: int, succeeded: bool) -> None:
        """Carry out whatever the dice set off."""
        self.act_on(play, self.set_off(play, kept=kept, succeeded=succeeded))

    def set_off(self, play: Play, *, kept: int, succeeded: bool) -> list[Fired]:
        member, roll = play.state.member(self.member_id), self.frozen
        situation = Situation(
            roll.kind, roll.talent, item=roll.item, using=roll.using, ticked=frozenset(self.ticked)
        )
        # A condition gained since the card was dealt did not count, so keep it for the next roll.
        since = {
            source.key
            for source in sheet_of(play.state, member).conditions
            if not {*roll_effects([source], situation).modifiers} <= {*self.modifiers}
        }
        return fired_by_roll(play, member, situation, kept=kept, succeeded=succeeded, spare=since)

    def act_on(self, play: Play, fired: Iterable[Fired]) -> None:
        targets = tuple(play.state.among(CastMember, self.frozen.targets))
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
