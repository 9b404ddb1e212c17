"""One attack's facts and numbers. A volley is the attacks that share a card."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from campaigns.d20.rolls.modifiers import Frozen, Roller, freeze
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.derived.d20.sheet import Sheet
from characters.derived.d20.sources import Carried
from characters.in_play.d20.costs import Usage
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.gear import DamageType, Distance
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Prowess, Talent
from rules.resolvers.effects import RollKind, Situation, Source, defense, dump, load
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.resolvers.wording import signed

UNSEEN = "Someone unseen"


def called(member: CastMember) -> str:
    """A hidden attacker's victim must still be told that something struck."""
    return UNSEEN if member.hidden else member.shown_name


@dataclass
class AttackProfile:
    """What an attack is made with. Plain values, as it is kept on a card."""

    name: str
    talent: str
    range: int
    damage_type: str | None
    # A Basic Attack's Damage. That of a Skill or item is in its rows.
    damage: int | None = None
    damage_reasons: list[str] = field(default_factory=list)
    using: str | None = None
    item: int | None = None

    @property
    def made_with(self) -> str:
        return f"with {self.name}" if self.item or self.using else "unarmed"

    @property
    def summary(self) -> str:
        return f"{self.name} · {self.damage} {DamageType(self.damage_type or '').label}"


def weapons(sheet: Sheet) -> list[Carried]:
    """Those wielded and fit for use, the hardest-hitting first."""
    wielded = [each for each in sheet.inventory if each.item.wielded and each.entry.damage]
    fit = [each for each in wielded if not each.item.broken and each.uses_left != 0]
    return sorted(fit, key=lambda each: -(each.entry.damage or 0))


def basic_profile(
    state: TableState, member: CastMember, lead: int | None = None, extra: int = 0
) -> AttackProfile:
    """With two weapons it is one roll with the lead weapon, for 1 more Damage (our ruling).

    `lead` is that weapon's item id, or 0 for unarmed.
    """
    armed = weapons(sheet_of(state, member))
    held = next((each for each in armed if lead in (None, each.item.pk)), None)
    if held and (weapon := held.entry.weapon):
        damage, kind, talent, reach = (
            weapon.damage,
            weapon.damage_type,
            weapon.affinity,
            weapon.range,
        )
    else:
        damage, kind = state.campaign.unarmed_damage, DamageType.PHYSICAL
        talent, reach = Talent.MUSCLE, Distance.MELEE
    name = held.name if held else "Unarmed"
    bonuses = {"A second weapon": 1 if held and len(armed) > 1 else 0, "The free attack": extra}
    reasons = [f"{why}: {signed(more)} Damage." for why, more in bonuses.items() if more]
    if reasons:
        reasons.insert(0, f"{name}: {damage}.")
    total = damage + sum(bonuses.values())
    return AttackProfile(
        name,
        talent.value,
        reach.value,
        kind.value,
        total,
        reasons,
        item=held.item.pk if held else None,
    )


def profile_of(usage: Usage) -> AttackProfile:
    usable = usage.usable
    talent = usable.roll and usable.roll.talent
    return AttackProfile(
        name=usage.name,
        talent=Talent(talent or Talent.MUSCLE).value,
        range=usable.range.value,
        damage_type=usable.damage_type and usable.damage_type.value,
        using=usage.source.key,
        item=usage.source.item,
    )


@dataclass
class Strike:
    """One roll, against each target's Defense Challenge."""

    attacker: int
    targets: list[int]
    # Cards store it under this name.
    means: AttackProfile
    # Words for the story's line: what was paid, and any boxes ticked on declaring.
    price: str = ""
    ticked: list[str] = field(default_factory=list)
    # What Cues and Traits add for this attack alone: [member id, key, name, effects].
    guards: list[list[Any]] = field(default_factory=list)
    # Fixed once the attack can no longer be changed. JSON's keys are text, so targets' are too.
    frozen: Frozen = field(default_factory=dict)
    defenses: dict[str, list[Any]] = field(default_factory=dict)
    kept: int = 0
    # The attacker's conditions as the dice fell. One that a Cue adds later is for the next roll.
    rolled_under: list[int] = field(default_factory=list)
    hits: list[int] = field(default_factory=list)
    # It hit only the hidden, so the table was told of a Mishap.
    hit_unseen: bool = False

    @property
    def situation(self) -> Situation:
        profile = self.means
        return Situation(
            roll=RollKind.ATTACK if profile.using else RollKind.BASIC_ATTACK,
            talent=Talent(profile.talent),
            reach=Distance(profile.range).reach,
            damage_type=DamageType(profile.damage_type) if profile.damage_type else None,
            item=profile.item,
            using=profile.using,
            ticked=frozenset(self.ticked),
        )

    @property
    def incoming(self) -> Situation:
        """As a defender's rows see it: without the attacker's own item, Skill and boxes."""
        mine = self.situation
        return Situation(mine.roll, mine.talent, mine.reach, mine.damage_type)

    def guard(self, member: CastMember, source: Source) -> None:
        self.guards.append([member.pk, source.key, source.name, dump(source.rows)])

    def guards_on(self, member: CastMember) -> list[Source]:
        return [
            Source(key, name, load(effects, D20Holder.CONDITION), D20Holder.CONDITION)
            for member_id, key, name, effects in self.guards
            if member_id == member.pk
        ]

    def sources_of(self, state: TableState, member: CastMember) -> Collection[Source]:
        return (*sheet_of(state, member).sources, *self.guards_on(member))

    def aim(self, state: TableState) -> "Strike":
        """Fix the attacker's modifiers and each target's Defense Challenge."""
        attacker, unticked = (
            state.member(self.attacker),
            replace(self.situation, ticked=frozenset()),
        )
        self.frozen = freeze(self.sources_of(state, attacker), unticked)
        for target in map(state.member, self.targets):
            figure = defense(self.sources_of(state, target), self.incoming)
            self.defenses[str(target.pk)] = [figure.value.value, list(figure.reasons[1:])]
        return self

    def attempt(self, target: int, *, raise_minimum: bool, twist: bool = False) -> Attempt:
        modifiers = Roller(self.attacker, self.frozen, self.ticked).modifiers
        challenge = Challenge(self.defenses[str(target)][0])
        return Attempt(Prowess.NOVICE, challenge, twist, modifiers, raise_minimum)

    @property
    def pool(self) -> int:
        return self.attempt(self.targets[0], raise_minimum=False).pool


@dataclass
class Volley:
    strikes: list[Strike]
    # Where it waits: "declared" or "rolled" for Cues, "aiming" for dice, "held" after a Drop.
    stage: str = ""
    # Real dice typed on declaring, for all the strikes in order.
    dice: list[int] = field(default_factory=list)
    # The attacker asked to see the card first, for a Twist or to roll real dice.
    aim_first: bool = False
    # Made by a Cue or Trait, so it opens no Cue window and nothing loops.
    reacting: bool = False
    raise_minimum: bool = False
    twist_offered: bool = False
    # Those whom this volley has Dropped, and whom the rest of it therefore waits to hit.
    fallen: list[int] = field(default_factory=list)

    def facts(self) -> dict[str, Any]:
        only = self.strikes[0] if len(self.strikes) == 1 and self.stage == "aiming" else None
        rollers = {str(only.attacker): only.frozen} if only else {}
        return {"title": "attack", "volley": asdict(self), "rollers": rollers}

    @classmethod
    def read(cls, state: TableState, facts: dict[str, Any]) -> "Volley":
        """A fresh copy, without anyone who has since left the cast."""
        stored, cast = deepcopy(facts["volley"]), {member.pk for member in state.members}
        strikes = [
            Strike(**{**each, "means": AttackProfile(**each["means"])})
            for each in stored["strikes"]
        ]
        for strike in strikes:
            strike.targets = [pk for pk in strike.targets if pk in cast and strike.attacker in cast]
            strike.hits = [pk for pk in strike.hits if pk in strike.targets]
        return cls(**{**stored, "strikes": [strike for strike in strikes if strike.targets]})

    @property
    def can_twist(self) -> bool:
        """A Twist is for one roll, and needs a Challenge above Novice to lower."""
        only = self.strikes[0] if len(self.strikes) == 1 else None
        attempts = [only.attempt(pk, raise_minimum=False) for pk in only.targets] if only else []
        return bool(attempts) and all(attempt.can_twist for attempt in attempts)
