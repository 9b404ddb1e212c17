"""Copying entries and Packs. A copy is its own entry, and takes along whatever it names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction

from rules.links import Links
from rules.models import Entry, Pack, Part
from rules.resolvers import effects
from rules.signals import announce_change
from rules.text import loose

_LONGEST_NAME = 100
_COPY_ENDINGS = re.compile(r"( \(copy( \d+)?\))+$")


@transaction.atomic
def copy_pack(*, pack: Pack, owner: Any, name: str) -> Pack:
    copy = Pack.objects.create(
        name=name, ruleset=pack.ruleset, description=pack.description, owner=owner
    )
    _copy(list(Links(pack)), pack, copy)
    return copy


@transaction.atomic
def copy_entries(*, entries: Sequence[Entry], into: Pack) -> dict[Entry, Entry]:
    """Returns each entry that was copied, asked for or not, with its copy.

    What is asked for is always copied. What it names is copied only if `into` lacks it.
    """
    copies: dict[Entry, Entry] = {}
    for pack in dict.fromkeys(entry.pack for entry in entries):
        copies |= _copy([entry for entry in entries if entry.pack == pack], pack, into)
    return copies


def already_in(into: Pack, entries: Iterable[Entry]) -> dict[Entry, Entry]:
    """Each entry of these entries' Packs that `into` has a copy of, with that copy."""
    target = Links(into)
    sources = map(Links, {entry.pack for entry in entries})
    return {entry: twin for each in sources for entry, twin in _stand_ins(each, target).items()}


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with “(copy)” or “(copy 2)” added if it is taken in any letter case."""
    endings = ("" if n == 0 else " (copy)" if n == 1 else f" (copy {n})" for n in count())
    names = (name[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
    loosely = set(map(loose, taken))
    return next(each for each in names if loose(each) not in loosely)


def _copy(asked: Sequence[Entry], pack: Pack, into: Pack) -> dict[Entry, Entry]:
    if pack.ruleset != into.ruleset:
        raise ValueError(f"{pack} and {into} are for different rulesets.")
    source, target = Links(pack), Links(into)
    stand_ins = _stand_ins(source, target)
    wanted = _with_needs(asked, source, stand_ins)
    originals = [entry for entry in source if entry in wanted]
    uuids = {str(entry.uuid): str(twin.uuid) for entry, twin in stand_ins.items()}
    uuids |= {str(entry.uuid): str(uuid4()) for entry in originals}
    taken: dict[type[Entry], list[str]] = defaultdict(list)
    for each in target:
        taken[type(each)].append(each.name)
    for entry in originals:
        name = free_name(entry.name, taken[type(entry)])
        taken[type(entry)].append(name)
        stand_ins[entry] = _duplicate(entry, name, into, stand_ins, uuids)
    for entry in originals:
        for field in entry._meta.many_to_many:
            members = [stand_ins[each] for each in getattr(entry, field.name).all()]
            getattr(stand_ins[entry], field.name).add(*members)
    announce_change(into)
    return {entry: stand_ins[entry] for entry in originals}


def _stand_ins(source: Links, target: Links) -> dict[Entry, Entry]:
    """Each source entry with its match in the target: itself, or a copy not since renamed."""
    copies = defaultdict(list)
    for each in target:
        copies[type(each), each.copied_from].append(each)
    found: dict[Entry, Entry] = {}
    for entry in source:
        likely = filter(None, (target.twin(entry), *copies[type(entry), entry.uuid]))
        if twin := next((each for each in likely if _is_still(entry, each, found)), None):
            found[entry] = twin
    return found


def _is_still(original: Entry, copy: Entry, stand_ins: Mapping[Entry, Entry]) -> bool:
    """Whether the copy still stands for the original: neither it nor its Method was renamed."""
    method = getattr(original, "method", None)
    if method and stand_ins.get(method) != getattr(copy, "method", None):
        return False
    old, new = (loose(_COPY_ENDINGS.sub("", each.name)) for each in (original, copy))
    return old == new


def _with_needs(
    asked: Iterable[Entry], source: Links, stand_ins: Mapping[Entry, Entry]
) -> set[Entry]:
    queue = [each for entry in asked for each in (entry, *source.parts(entry))]
    wanted = set(queue)
    for entry in queue:
        for other in (*source.parts(entry), *(other for _, other in source.named_by(entry))):
            if other not in wanted and other not in stand_ins:
                wanted.add(other)
                queue.append(other)
    return wanted


def _duplicate(
    entry: Entry, name: str, into: Pack, stand_ins: Mapping[Entry, Entry], uuids: Mapping[str, str]
) -> Entry:
    values = _values(entry, uuids)
    values |= {key: stand_ins[each] for key, each in values.items() if isinstance(each, Entry)}
    values |= {"pack": into, "name": name, "copied_from": entry.uuid}
    copy = type(entry)._default_manager.create(**values, uuid=UUID(uuids[str(entry.uuid)]))
    for parts in entry.PARTS:
        for part in getattr(entry, parts).all():
            getattr(copy, parts).create(**_values(part, uuids))
    return copy


def _values(row: Entry | Part, uuids: Mapping[str, str]) -> dict[str, Any]:
    fields = (each for each in row._meta.fields if each.editable and not each.primary_key)
    values = {each.name: getattr(row, each.name) for each in fields}
    for field, holder in row.effect_holders().items():
        values[field] = effects.dump(effects.remap(effects.load(values[field], holder), uuids))
    return values
