"""Which Characters have an entry of Three Phases."""

from django.db.models import Q

from characters.models import ActiveCondition
from characters.models.d12 import D12Stats, KnownSkill, KnownTactic
from rules.models import Entry
from rules.models.d12 import D12Condition, D12Skill, Tactic, Weapon


def having(entry: Entry) -> Q:
    match entry:
        case Weapon():
            return Q(pk__in=D12Stats.objects.filter(weapon=entry).values("character"))
        case D12Skill():
            return Q(pk__in=KnownSkill.objects.filter(skill=entry).values("character"))
        case Tactic():
            return Q(pk__in=KnownTactic.objects.filter(tactic=entry).values("character"))
        case D12Condition():
            return Q(pk__in=ActiveCondition.objects.filter(d12_condition=entry).values("character"))
    return Q(pk__in=[])
