"""Checking one entry, or a whole Pack."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from rules.cards import for_cards
from rules.checks.fields import dangling, field_faults
from rules.checks.problem import Fault, Problem, Related
from rules.models import KINDS, READY_MADE, Entry, Pack
from rules.resolvers import effects
from rules.resolvers.effects import EffectRow
from rules.resolvers.wording import listed
from rules.rulesets import from_each
from rules.text import loose

# The kinds, such as ready-made Leads, that an edit to some other entry can make invalid.
PEOPLE: dict[str, tuple[type[Entry], ...]] = from_each("rules.checks.{key}", "PEOPLE")
_OWN_FAULTS: dict[str, Callable[..., Iterable[Fault]]] = from_each(
    "rules.checks.{key}", "own_faults"
)
_BETWEEN: dict[str, Callable[[Pack], list[Problem]]] = from_each(
    "rules.checks.{key}", "check_between"
)


def check_entry(
    entry: Entry, related: Mapping[str, Any] | None = None, *, references: bool = True
) -> list[Problem]:
    """What is wrong with an entry, saved or not. One that passes breaks no constraint.

    `related` gives lists and parts that are not saved yet; a form's cleaned data will do.
    `references=False` skips namesakes and what effects refer to, which an import knows.
    """
    faults = list(field_faults(entry))
    if not faults:
        faults += _entry_faults(entry, _many(entry, related or {}), references)
    return [Problem(entry, *fault) for fault in faults]


def check_pack(pack: Pack) -> list[Problem]:
    """Everything about a saved Pack."""
    entries = _check_all(pack, KINDS[pack.ruleset], references=True)
    return entries + _BETWEEN[pack.ruleset](pack) + check_withdrawn(pack)


def check_withdrawn(pack: Pack) -> list[Problem]:
    """Ready-made Characters that have something retired. This stops no save and no import."""
    problems = []
    for model in READY_MADE[pack.ruleset]:
        for entry in for_cards(model._default_manager.filter(pack=pack, retired=False)):
            if lacks := entry.lacks():
                why = f"It is not offered while it has what is retired: {listed(map(str, lacks))}."
                problems.append(Problem(entry, "", f"{why} Replace that, or retire this too."))
    return problems


def check_people(pack: Pack) -> list[Problem]:
    return _check_all(pack, PEOPLE[pack.ruleset], references=False)


def name_taken(entry: Entry, name: str) -> str:
    return f"This Pack already has the {entry._meta.verbose_name} “{name}”."


def _namesake(entry: Entry) -> str | None:
    """Another entry's name that matches in any letter case. A name that is unchanged may stay."""
    fellows = type(entry)._default_manager.filter(pack=entry.pack_id)
    if fellows.filter(pk=entry.pk, name=entry.name).exists():
        return None
    names = fellows.exclude(pk=entry.pk).values_list("name", flat=True)
    return next((name for name in names if loose(name) == loose(entry.name)), None)


def _check_all(pack: Pack, models: Iterable[type[Entry]], *, references: bool) -> list[Problem]:
    problems = []
    for model in models:
        links = [*(each.name for each in model._meta.fields if each.is_relation), *model.lists()]
        for entry in model._default_manager.filter(pack=pack).prefetch_related(*links):
            problems += check_entry(entry, references=references)
    return problems


def _many(entry: Entry, given: Mapping[str, Any]) -> Related:
    def members(name: str) -> list[Any]:
        if name in given:
            return list(given[name])
        return list(getattr(entry, name).all()) if entry.pk else []

    return {name: members(name) for name in entry.lists()}


def _entry_faults(entry: Entry, related: Related, references: bool) -> Iterator[Fault]:
    if references:
        if (pack := getattr(entry, "pack", None)) and pack.ruleset != entry.RULESET:
            yield "pack", f"{pack} is not for {entry.RULESET.label}. A Pack holds one ruleset."
        if namesake := _namesake(entry):
            yield "name", name_taken(entry, namesake)
    yield from _stray_faults(entry, related)
    rows: tuple[EffectRow, ...] = ()
    for field, holder in entry.effect_holders().items():
        try:
            rows = effects.load(getattr(entry, field), holder)
        except effects.EffectError as error:
            yield field, str(error)
        else:
            if references:
                yield from ((field, fault) for fault in dangling(entry, rows))
    yield from _OWN_FAULTS[entry.RULESET](entry, rows, related, references)


def _stray_faults(entry: Entry, related: Related) -> Iterator[Fault]:
    """A Pack stands alone, so that it can be exported and copied whole."""
    linked = {f.name: [getattr(entry, f.name, None)] for f in entry._meta.fields if f.is_relation}
    for field, others in {**linked, **related}.items():
        for other in others:
            if isinstance(other, Entry) and other.pack_id != entry.pack_id:
                yield field, f"{other} is in another Pack. Copy it into this one first."
