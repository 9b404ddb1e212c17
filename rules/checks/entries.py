"""Checking one entry, or a whole Pack."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.core.exceptions import ValidationError

from rules.cards import for_cards
from rules.checks import d12
from rules.checks.d20.people import lead_faults, npc_faults, species_faults
from rules.checks.d20.tree import check_tree
from rules.checks.d20.usables import equipment_faults, skill_faults, usable_faults
from rules.checks.problem import Fault, Problem, Related
from rules.models import KINDS, READY_MADE, REFERRED, Entry, Pack
from rules.models.d12 import Npc, NpcAttack, NpcPart, ReadyMadeCharacter, Tactic
from rules.models.d20 import Equipment, NpcTemplate, ReadyMadeLead, Skill, Species
from rules.resolvers import effects
from rules.resolvers.effects import EffectRow
from rules.resolvers.wording import listed
from rules.text import loose

# The kinds that a change to some other entry can leave at fault, besides a Skill out of reach.
PEOPLE: tuple[type[Entry], ...] = (Species, NpcTemplate, ReadyMadeLead, ReadyMadeCharacter)


def check_entry(
    entry: Entry, related: Mapping[str, Any] | None = None, *, references: bool = True
) -> list[Problem]:
    """What is wrong with an entry, saved or not. One that passes breaks no constraint.

    `related` gives lists and parts that are not saved yet; a form's cleaned data will do.
    `references=False` skips namesakes and what effects refer to, which an import knows.
    """
    faults = list(_field_faults(entry))
    if not faults:
        faults += _entry_faults(entry, _many(entry, related or {}), references)
    return [Problem(entry, *fault) for fault in faults]


def check_pack(pack: Pack) -> list[Problem]:
    """Everything about a saved Pack."""
    entries = _check_all(pack, KINDS[pack.ruleset], references=True)
    return entries + check_tree(pack) + check_withdrawn(pack)


def check_withdrawn(pack: Pack) -> list[Problem]:
    """Ready-made ones that would hand out something retired. This stops no save and no import."""
    problems = []
    for model in READY_MADE:
        for entry in for_cards(model._default_manager.filter(pack=pack, retired=False)):
            if lacks := entry.lacks():
                why = f"It is not offered while it has what is retired: {listed(map(str, lacks))}."
                problems.append(Problem(entry, "", f"{why} Replace that, or retire this too."))
    return problems


def check_people(pack: Pack) -> list[Problem]:
    return _check_all(pack, PEOPLE, references=False)


def check_part(part: NpcPart, npc: Npc, *, references: bool = True) -> list[Fault]:
    """One Attack or Weakness, apart from its fellows."""
    if faults := list(_field_faults(part)):
        return faults
    try:
        rows = part.rows
    except effects.EffectError as error:
        return [("effects", str(error))]
    if references:
        faults += [("effects", fault) for fault in _dangling(npc, rows)]
    if isinstance(part, NpcAttack):
        faults += d12.attack_faults(part, rows)
    return faults


def name_taken(entry: Entry, name: str) -> str:
    return f"This Pack already has the {entry._meta.verbose_name} “{name}”."


def _namesake(entry: Entry) -> str | None:
    """In any letter case, as files read names. Two that are stored already may keep theirs."""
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


def _field_faults(entry: Entry | NpcPart) -> Iterator[Fault]:
    """Lengths, bounds and choices, which the later checks take for granted."""
    try:
        entry.clean_fields(exclude={each.name for each in entry._meta.fields if each.is_relation})
    except ValidationError as error:
        for field, messages in error.message_dict.items():
            yield field, messages[0]
    for each in entry._meta.fields:
        value = getattr(entry, each.attname)
        # Django checks a TextField's length in forms only, and PostgreSQL cannot store a NUL.
        if isinstance(value, str) and each.editable:
            if each.get_internal_type() == "TextField" and len(value) > (each.max_length or 0):
                yield (
                    each.name,
                    f"It has {len(value)} characters, and the most is {each.max_length}.",
                )
            if "\x00" in value:
                yield each.name, "It contains a null character."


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
                yield from ((field, fault) for fault in _dangling(entry, rows))
    yield from _own_faults(entry, rows, related)
    if isinstance(entry, Npc):
        yield from _part_faults(entry, related, references)


def _part_faults(npc: Npc, related: Related, references: bool) -> Iterator[Fault]:
    """Each is laid on the list that its part is in."""
    found = list(d12.clashes(related))
    for part in (part for name in npc.PARTS for part in related[name]):
        found += [(part, fault) for fault in check_part(part, npc, references=references)]
    for part, (field, message) in found:
        place = f"{part._meta.verbose_name} “{part}”, {field}"
        yield str(part._meta.default_related_name), f"{place}: {message}"


def _own_faults(entry: Entry, rows: tuple[EffectRow, ...], related: Related) -> Iterator[Fault]:
    match entry:
        case Skill():
            yield from usable_faults(entry, rows)
            yield from skill_faults(entry, rows)
        case Equipment():
            yield from usable_faults(entry, rows)
            yield from equipment_faults(entry, rows)
        case Species():
            yield from species_faults(related)
        case NpcTemplate():
            yield from npc_faults(related)
        case ReadyMadeLead():
            yield from lead_faults(entry, related)
        case Tactic():
            yield from d12.tactic_faults(entry, rows)
        case ReadyMadeCharacter():
            yield from d12.character_faults(related)


def _stray_faults(entry: Entry, related: Related) -> Iterator[Fault]:
    """A Pack stands alone, so that it can be exported and copied whole."""
    linked = {f.name: [getattr(entry, f.name, None)] for f in entry._meta.fields if f.is_relation}
    for field, others in {**linked, **related}.items():
        for other in others:
            if isinstance(other, Entry) and other.pack_id != entry.pack_id:
                yield field, f"{other} is in another Pack. Copy it into this one first."


def _dangling(entry: Entry, rows: tuple[EffectRow, ...]) -> Iterator[str]:
    for reference in effects.references(rows):
        model = REFERRED[entry.RULESET][reference.kind]
        if not model.objects.filter(pack=entry.pack_id, uuid=reference.uuid).exists():
            kind = model._meta.verbose_name
            yield f"Effect {reference.row} names a {kind} that is not in this Pack."
