"""Every entry of one Pack, loaded in a fixed number of queries."""

from collections.abc import Iterable
from typing import Any

from rules.files.values import fields_of, spelled
from rules.models import KINDS, Entry, Pack

Contents = dict[type[Entry], list[Entry]]


def contents_of(pack: Pack) -> Contents:
    contents: Contents = {}
    for model in KINDS[pack.ruleset]:
        entries = model._default_manager.filter(pack=pack.pk)
        contents[model] = list(entries.prefetch_related(*model.lists()))
    # Foreign keys share these instances, so that a renamed Method is renamed for its Skills.
    by_pk = {(type(each), each.pk): each for each in everything(contents)}
    for entry in everything(contents):
        for field in fields_of(type(entry)).values():
            if field.many_to_one and (
                other := by_pk.get((field.related_model, getattr(entry, field.attname)))
            ):
                setattr(entry, field.name, other)
    return contents


def everything(contents: Contents) -> Iterable[Entry]:
    return (entry for entries in contents.values() for entry in entries)


def names_in(contents: Contents) -> dict[tuple[type[Entry], str], str]:
    return {(type(entry), str(entry.uuid)): entry.name for entry in everything(contents)}


def spelled_out(pack: Pack) -> dict[type[Entry], list[dict[str, Any]]]:
    """Each entry as a file has it, in an order that no database's collation affects."""
    contents = contents_of(pack)
    names = names_in(contents)
    return {
        model: sorted(
            ({**spelled(entry, names), "uuid": str(entry.uuid)} for entry in entries),
            key=lambda each: (each.get("method") or "", each.get("rank") or 0, each["name"]),
        )
        for model, entries in contents.items()
    }
