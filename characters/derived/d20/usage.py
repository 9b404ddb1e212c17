"""Which Characters have an entry of Proscenium."""

from functools import reduce
from operator import or_

from django.db.models import Q

from characters.models import ActiveCondition
from characters.models.d20 import Item, Unlock
from rules.models import Entry
from rules.models.d20 import Condition, Equipment, Method, Skill, Species
from rules.resolvers.effects import references


def having(entry: Entry) -> Q:
    match entry:
        case Species():
            return Q(species=entry)
        case Method():
            return Q(pk__in=Unlock.objects.filter(skill__method=entry).values("character"))
        case Skill():
            unlocked = Q(pk__in=Unlock.objects.filter(skill=entry).values("character"))
            return reduce(or_, map(having, _granters(entry)), unlocked)
        case Equipment():
            return Q(pk__in=Item.objects.filter(equipment=entry).values("character"))
        case Condition():
            return Q(pk__in=ActiveCondition.objects.filter(condition=entry).values("character"))
    return Q(pk__in=[])


def _granters(skill: Skill) -> list[Entry]:
    pack, uuid = skill.pack, str(skill.uuid)
    holders = [*pack.species.prefetch_related("abilities"), *pack.equipment.all()]
    return [
        holder
        for holder in (*holders, *pack.conditions.all())
        if any(reference.uuid == uuid for reference in references(holder.source().rows))
    ]
