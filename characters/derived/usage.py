"""Which Characters an entry reaches."""

from django.db.models import Q, QuerySet

from characters.models import ActiveCondition, Character
from characters.models.d12 import D12Stats, KnownSkill, KnownTactic
from characters.models.d20 import Item, Unlock
from rules.models import Entry
from rules.models.d12 import D12Condition, D12Skill, Tactic, Weapon
from rules.models.d20 import Condition, Equipment, Method, Skill, Species
from rules.resolvers.effects import references


def characters_with(entry: Entry) -> QuerySet[Character]:
    """Directly, or through something that grants it. Copies, such as NPCs, are not reached."""
    holding = _holding(entry)
    if isinstance(entry, Skill):
        for granter in _granters(entry):
            holding |= _holding(granter)
    return Character.objects.filter(holding)


def _holding(entry: Entry) -> Q:
    match entry:
        case Species():
            return Q(species=entry)
        case Method():
            return Q(pk__in=Unlock.objects.filter(skill__method=entry).values("character"))
        case Skill():
            return Q(pk__in=Unlock.objects.filter(skill=entry).values("character"))
        case Equipment():
            return Q(pk__in=Item.objects.filter(equipment=entry).values("character"))
        case Condition():
            return Q(pk__in=ActiveCondition.objects.filter(condition=entry).values("character"))
        case Weapon():
            return Q(pk__in=D12Stats.objects.filter(weapon=entry).values("character"))
        case D12Skill():
            return Q(pk__in=KnownSkill.objects.filter(skill=entry).values("character"))
        case Tactic():
            return Q(pk__in=KnownTactic.objects.filter(tactic=entry).values("character"))
        case D12Condition():
            return Q(pk__in=ActiveCondition.objects.filter(d12_condition=entry).values("character"))
    return Q(pk__in=[])


def _granters(skill: Skill) -> list[Entry]:
    pack, uuid = skill.pack, str(skill.uuid)
    holders = [*pack.species.prefetch_related("abilities"), *pack.equipment.all()]
    return [
        holder
        for holder in (*holders, *pack.conditions.all())
        if any(reference.uuid == uuid for reference in references(holder.source().rows))
    ]
