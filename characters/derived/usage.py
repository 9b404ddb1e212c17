"""Which Characters have a Pack's entry."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from characters.models import Character
from rules.models import Entry
from rules.rulesets import from_each

_HAVING: dict[str, Callable[[Entry], Q]] = from_each("characters.derived.{key}.usage", "having")


def characters_with(entry: Entry) -> QuerySet[Character]:
    """Directly, or through something that grants it. NPCs copied from a template do not count."""
    return Character.objects.filter(_HAVING[entry.RULESET](entry))
