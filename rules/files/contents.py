"""Every entry of one Pack, and how a file spells each."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rules.codec import encode
from rules.files.fields import fields_of, is_effects, without_defaults, words_of
from rules.models import KINDS, REFERRED, Entry, Pack, Part
from rules.resolvers import effects
from rules.resolvers.effects.fields import declared

Contents = dict[type[Entry], list[Entry]]
# The names of entries, by kind and UUID.
Names = Mapping[tuple[type[Entry], str], str]


def contents_of(pack: Pack) -> Contents:
    """Loaded in a fixed number of queries."""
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


def names_in(contents: Contents) -> Names:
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


def repointed(
    rows: list[Any], owner: Entry | Part, field: str, point: Callable[[type[Entry], str], str]
) -> list[Any]:
    """Effect rows, with each Skill or condition that they name passed through `point`."""
    verbs, referred = owner.effect_holders()[field].verbs, REFERRED[owner.RULESET]

    def one(row: Any) -> Any:
        verb = verbs.get(str(row.get("do"))) if isinstance(row, dict) else None
        if verb is None:
            return row
        return row | {
            each.name: point(referred[each.kind], row[each.name])
            for each in declared(verb)
            if each.kind in referred and isinstance(row.get(each.name), str)
        }

    return [one(row) for row in rows]


def spelled(
    entry: Entry | Part,
    names: Names,
    many: Mapping[str, list[Any]] | None = None,
    *,
    sentences: bool = False,
) -> dict[str, Any]:
    """Every field as a file has it. `many` holds the lists that are not saved yet.

    With `sentences`, effects are as people read them instead.
    """

    def spell(field: Any) -> Any:
        if field.many_to_many or field.one_to_many:
            saved = getattr(entry, field.name).all() if entry.pk else []
            linked = (many or {}).get(field.name, saved)
            if field.one_to_many:
                parts = (spelled(each, names, sentences=sentences) for each in linked)
                return [without_defaults(field.related_model, each) for each in parts]
            return sorted(names.get((type(each), str(each.uuid)), each.name) for each in linked)
        if field.is_relation:
            return getattr(getattr(entry, field.name, None), "name", None)
        if is_effects(field) and sentences:
            return _sentences(entry, field.name, names)
        if is_effects(field):
            rows = _rows(entry, field.name)
            return repointed(rows, entry, field.name, lambda *key: names.get(key, key[1]))
        value = getattr(entry, field.name)
        return words_of(field).get(value) or encode(field, value)

    return {name: spell(field) for name, field in fields_of(type(entry)).items()}


def _sentences(entry: Entry | Part, name: str, names: Names) -> list[str]:
    try:
        rows = effects.load(getattr(entry, name), entry.effect_holders()[name])
    except effects.EffectError:
        return ["Effects that need mending."]
    keys = ((REFERRED[entry.RULESET][each.kind], each.uuid) for each in effects.references(rows))
    named = {key[1]: names[key] for key in keys if key in names}
    return [effects.sentence(row, named) for row in rows]


def _rows(entry: Entry | Part, name: str) -> list[Any]:
    """The rows with their keys in the order that `dump` gives, which PostgreSQL does not keep."""
    stored = getattr(entry, name)
    try:
        stored = effects.dump(effects.load(stored, entry.effect_holders()[name]))
    except effects.EffectError:
        return list(stored.get("rows", []))
    return list(stored["rows"])
