"""Copying entries and Packs. A copy stands alone: it takes along whatever it names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any
from uuid import uuid4

from django.db import transaction

from rules.links import Links
from rules.models import KINDS, Entry, NpcPart, Pack
from rules.resolvers import effects
from rules.signals import announce_change

_LONGEST_NAME = 100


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


def free_name(name: str, taken: Collection[str]) -> str:
    endings = ("" if n == 0 else " (copy)" if n == 1 else f" (copy {n})" for n in count())
    names = (name[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(each for each in names if each not in taken)


def _copy(asked: Sequence[Entry], pack: Pack, into: Pack) -> dict[Entry, Entry]:
    if pack.ruleset != into.ruleset:
        raise ValueError(f"{pack} and {into} are for different rulesets.")
    source, target = Links(pack), Links(into)
    wanted = _with_needs(asked, source, target)
    originals = [entry for entry in source if entry in wanted]
    # A copy keeps its UUID where it can, so that the next entry to name it finds it there.
    uuids = {str(each.uuid): str(uuid4()) for each in originals if target.twin(each)}
    stand_ins = {entry: twin for entry in source if (twin := target.twin(entry))}
    kinds = KINDS[into.ruleset]
    taken = {model: {each.name for each in target if type(each) is model} for model in kinds}
    for entry in originals:
        name = free_name(entry.name, taken[type(entry)])
        taken[type(entry)].add(name)
        stand_ins[entry] = _duplicate(entry, name, into, stand_ins, uuids)
    for entry in originals:
        for field in entry._meta.many_to_many:
            members = [stand_ins[each] for each in getattr(entry, field.name).all()]
            getattr(stand_ins[entry], field.name).add(*members)
    announce_change(into)
    return {entry: stand_ins[entry] for entry in originals}


def _with_needs(asked: Iterable[Entry], source: Links, target: Links) -> set[Entry]:
    queue = [each for entry in asked for each in (entry, *source.parts(entry))]
    wanted = set(queue)
    for entry in queue:
        for other in (*source.parts(entry), *(other for _, other in source.named_by(entry))):
            if other not in wanted and not target.twin(other):
                wanted.add(other)
                queue.append(other)
    return wanted


def _duplicate(
    entry: Entry, name: str, into: Pack, stand_ins: Mapping[Entry, Entry], uuids: Mapping[str, str]
) -> Entry:
    values = _values(entry, uuids)
    values |= {key: stand_ins[each] for key, each in values.items() if isinstance(each, Entry)}
    uuid = uuids.get(str(entry.uuid), entry.uuid)
    copy = type(entry)._default_manager.create(
        **values | {"pack": into, "name": name, "uuid": uuid}
    )
    for part in entry.parts():
        type(part).objects.create(**_values(part, uuids) | {"npc": copy})
    return copy


def _values(row: Entry | NpcPart, uuids: Mapping[str, str]) -> dict[str, Any]:
    values = {f.name: getattr(row, f.name) for f in row._meta.fields if not f.primary_key}
    for field, holder in row.effect_holders().items():
        values[field] = effects.dump(effects.remap(effects.load(values[field], holder), uuids))
    return values
