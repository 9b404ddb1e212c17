"""What the cards of Proscenium's entries say."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.text import capfirst

from rules.cards.card import EntryCard, Facts, Related, members, said
from rules.models import Entry
from rules.models.d20 import (
    Equipment,
    NpcTemplate,
    ReadyMadeLead,
    Skill,
    Species,
    TweakIdea,
    UsableEntry,
)
from rules.resolvers.d20.gear import DamageType, Distance, Rarity
from rules.resolvers.d20.methods import SkillKind
from rules.resolvers.d20.stats import STARTING, Capacity
from rules.resolvers.d20.terms import Challenge, Prowess, Talent
from rules.resolvers.effects import RollKind
from rules.resolvers.effects.d20.usable import Aim
from rules.resolvers.periods import Period
from rules.resolvers.wording import counted


def head(entry: Entry, names: Mapping[str, str], related: Related, *, learnt: bool) -> EntryCard:
    """All of the card but its description and effects."""
    if not isinstance(entry, Skill):
        return EntryCard(entry.name, _kind(entry), said((*_facts(entry), *members(entry, related))))
    price = "" if learnt or entry.is_ability else f"{entry.xp_cost} XP"
    facts = said((("Unlock", price), *_facts(entry)))
    needs = () if learnt else tuple(_prerequisites(entry, related))
    return EntryCard(entry.name, _kind(entry), facts, prerequisites=needs)


def _kind(entry: Entry) -> str:
    if isinstance(entry, Skill):
        place = "Ability" if entry.is_ability else f"{entry.method or ''} Rank {entry.rank}"
        return f"{SkillKind(entry.kind).label} · {place.strip()}"
    if isinstance(entry, Equipment):
        return f"{Rarity(entry.rarity).label} {'weapon' if entry.damage else 'item'}"
    return str(capfirst(entry._meta.verbose_name))


def damage(item: Equipment) -> str:
    return f"{item.damage} {DamageType(item.damage_type).label}" if item.damage else ""


def _facts(entry: Entry) -> Facts:
    match entry:
        case Skill():
            yield from _use_facts(entry)
        case Equipment():
            yield from _item_facts(entry)
            yield from _use_facts(entry)
        case Species():
            for stat in (Capacity.HP, Capacity.SP, Capacity.EP, Capacity.XP):
                yield stat.label, str(STARTING[stat] + getattr(entry, f"{stat}_shift"))
            yield from _prowess_facts(entry.prowess)
        case NpcTemplate():
            yield from (("HP", entry.hp), ("SP", entry.sp), ("EP", entry.ep))
            yield "Defense", Challenge(entry.defense).label
            yield from _prowess_facts(entry.prowess)
        case ReadyMadeLead():
            yield "Species", getattr(entry, "species", None)
            yield "Pronouns", entry.pronouns
        case TweakIdea():
            yield from (("Tweak", entry.tweak), ("Temper", entry.temper))


def _prowess_facts(prowess: Mapping[Talent, Prowess]) -> Facts:
    for talent, level in prowess.items():
        if level > Prowess.NOVICE:
            yield talent.label, level.label


def _item_facts(item: Equipment) -> Facts:
    yield "Damage", damage(item)
    yield "Affinity", item.affinity and Talent(item.affinity).label
    yield ("Hands", item.hands) if item.hands else ("Works", "while carried")
    yield "Uses", item.uses


def _use_facts(entry: UsableEntry) -> Facts:
    yield "Cost", entry.sp_cost and f"{entry.sp_cost} SP"
    if entry.limit and entry.limit_per:
        yield "Limit", f"{counted(entry.limit, 'use')} per {Period(entry.limit_per).label}"
    aim = Aim(entry.target)
    if aim is not Aim.SELF:
        yield "Target", _target(aim, entry.most_targets)
    if aim is not Aim.SELF or entry.range != Distance.MELEE or getattr(entry, "damage", None):
        yield "Range", Distance(entry.range).label
    yield "Roll", entry.roll and _roll(entry)


def _target(aim: Aim, most: int) -> str:
    chosen: Mapping[Any, tuple[str, str]] = {
        Aim.ALLY: ("Me or an ally", "of me and my allies"),
        Aim.ENEMY: ("One enemy", "enemies"),
        Aim.ANYONE: ("Anyone", "Characters"),
    }
    if aim not in chosen:
        return aim.label
    one, many = chosen[aim]
    return one if most == 1 else f"Up to {most} {many}"


def _roll(entry: UsableEntry) -> str:
    kind = RollKind(entry.roll)
    if not entry.roll_talent:
        return kind.label
    talent = Talent(entry.roll_talent).label
    if kind is not RollKind.TALENT:
        return f"{talent} {kind.label}"
    return (
        f"{talent} at {Challenge(entry.roll_challenge).label}" if entry.roll_challenge else talent
    )


def _prerequisites(skill: Skill, related: Related) -> Iterator[str]:
    if skill.rank and skill.rank > 1:
        yield f"a Rank {skill.rank - 1} Skill of {skill.method or 'this Method'}"
    yield from map(str, related.get("requires_skills", ()))
    if skill.requires_talent and skill.requires_prowess:
        yield f"{Prowess(skill.requires_prowess).label} {Talent(skill.requires_talent).label}"
    if skill.requires_species:
        yield f"the Species {skill.requires_species}"
