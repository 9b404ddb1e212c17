"""A row's IF, and the situation that it is tested against."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules.resolvers.d20.gear import DamageType, Reach
from rules.resolvers.d20.terms import SIDES, Talent
from rules.resolvers.effects.fields import Field, FieldKind, choice, number
from rules.resolvers.effects.terms import ATTACKS, WITH_TALENT, Ending, RollKind

_IF_ATTACK = ("if_roll", ("", *ATTACKS))
_IF_TALENT = ("if_roll", ("", *WITH_TALENT))


@dataclass(frozen=True)
class Situation:
    """What is going on. For a defender's rows, it describes the incoming attack or Damage."""

    roll: RollKind | None = None
    talent: Talent | None = None
    reach: Reach | None = None
    damage_type: DamageType | None = None
    item: int | None = None  # The item that is attacked with or used.
    using: str | None = None  # The key of the Source being used; a Basic Attack uses none.
    ticked: frozenset[str] = frozenset()
    kept: int | None = None
    succeeded: bool | None = None


@dataclass(frozen=True)
class If:
    """Every part that is filled in must hold.

    With a modifier verb it picks the rolls or Damage to modify; otherwise it narrows the trigger.
    """

    roll: Annotated[RollKind | None, choice("Kind of roll", RollKind)] = None
    talent: Annotated[Talent | None, choice("Talent", Talent, asked_if=_IF_TALENT)] = None
    reach: Annotated[Reach | None, choice("Melee or ranged", Reach, asked_if=_IF_ATTACK)] = None
    damage_type: Annotated[
        DamageType | None, choice("Damage type", DamageType, asked_if=_IF_ATTACK)
    ] = None
    this_item: Annotated[bool, Field(FieldKind.FLAG, "Only with this item")] = False
    ending: Annotated[Ending | None, choice("Outcome", Ending)] = None
    die_at_least: Annotated[int | None, number("Kept die at least", 2, SIDES)] = None
    die_at_most: Annotated[int | None, number("Kept die at most", 1, SIDES - 1)] = None
    applies: Annotated[str, Field(FieldKind.TEXT, "Only when… (a tick box)", most=80)] = ""

    def holds(self, situation: Situation, *, item: int | None, ticked: bool) -> bool:
        kept = situation.kept
        return (
            (self.roll is None or self.roll.covers(situation.roll))
            and self.talent in (None, situation.talent)
            and self.reach in (None, situation.reach)
            and self.damage_type in (None, situation.damage_type)
            and (not self.this_item or (item is not None and item == situation.item))
            and (self.ending is None or situation.succeeded is (self.ending is Ending.SUCCESS))
            and (self.die_at_least is None or (kept is not None and kept >= self.die_at_least))
            and (self.die_at_most is None or (kept is not None and kept <= self.die_at_most))
            and (not self.applies or ticked)
        )

    def before_dice(self) -> "If":
        """The parts that can be known before rolling."""
        return replace(self, ending=None, die_at_least=None, die_at_most=None)
