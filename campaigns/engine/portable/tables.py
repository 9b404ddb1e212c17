"""Which rows are a campaign's. Nothing lists them: they are found by following relations."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import JSONField, Model, Q, QuerySet

from campaigns.engine.kinds import APPS, DECLARED
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Campaign
from rules.models import Entry, Pack

Table = type[Model]


def all_models() -> list[Table]:
    found = (apps.get_app_config(app).get_models(include_auto_created=True) for app in APPS)
    return sorted((model for models in found for model in models), key=label_of)


def label_of(model: Table) -> str:
    return model._meta.label_lower


def left_behind(model: Table) -> list[Any]:
    """The fields that are in no file. The table behind a many-to-many field has no declaration."""
    names = DECLARED[model].left_behind if model in DECLARED else ()
    return [model._meta.get_field(name) for name in names]


def held_in(model: Table) -> Mapping[str, Any]:
    """The declared type of each column that has one."""
    return DECLARED[model].holds if model in DECLARED else {}


def columns(model: Table) -> list[Any]:
    """The fields that go into a campaign file, apart from the id."""
    fields, behind = model._meta.concrete_fields, left_behind(model)
    return [f for f in fields if not f.primary_key and f not in behind]


def is_content(model: Table) -> bool:
    """Whether the model is rules content, which campaigns share and files name by UUID."""
    return model is Pack or issubclass(model, Entry)


def _links(model: Table) -> list[Any]:
    return [field for field in columns(model) if field.is_relation]


@cache
def tables() -> tuple[Table, ...]:
    """A campaign's models, each listed after the models through which its rows are found."""
    found: list[Table] = [Campaign]
    while model := _next(found):
        found.append(model)
    return tuple(found)


def _next(found: list[Table]) -> Table | None:
    """The next model whose rows can be found from the models in `found`.

    That is one whose required foreign keys lead to them. Failing that, it is one like Character,
    which a found model points to, or which has only optional keys to them.
    """
    left = [model for model in all_models() if model not in found]
    children = [model for model in left if _parents(model, all_models())]
    for model in children:
        if _parents(model, found) and not _parents(model, children):
            return model
    for model in left:
        linked = _pointers(model, found) or _parents(model, found, optional=True)
        if linked and model not in children and not _parents(model, left, optional=True):
            return model
    return None


def _parents(model: Table, among: list[Table], *, optional: bool = False) -> list[Any]:
    links = (link for link in _links(model) if link.related_model is not model)
    return [link for link in links if link.related_model in among and link.null == optional]


def _pointers(model: Table, among: list[Table]) -> list[Any]:
    return [link for other in among for link in _links(other) if link.related_model is model]


def rows_of(campaign_id: int, reader: Viewer | None) -> dict[Table, QuerySet]:
    """A campaign's rows, archived ones included. With a reader, only those that they may export."""
    rows: dict[Table, QuerySet] = {Campaign: Campaign.objects.filter(pk=campaign_id)}
    filtered: set[Table] = set()
    for model in tables()[1:]:
        found, mine = list(rows), Q()
        if parents := _parents(model, found):
            nearest = min(parents, key=lambda link: found.index(link.related_model))
            for link in parents:
                if link is nearest or link.related_model in filtered:
                    mine &= Q(**{f"{link.name}__in": rows[link.related_model]})
        else:
            for link in _parents(model, found, optional=True):
                mine |= Q(**{f"{link.name}__in": rows[link.related_model]})
            for link in _pointers(model, found):
                mine |= Q(pk__in=rows[link.model].values(link.name))
        rows[model] = model._base_manager.filter(mine)
        private = DECLARED[model].secret.private if model in DECLARED else None
        if reader and private:
            hidden = rows[model].filter(private(reader))
            rows[model] = rows[model].exclude(pk__in=hidden.values("pk"))
        if private or any(link.related_model in filtered for link in parents):
            filtered.add(model)
    return rows


def delete_all(campaign_id: int) -> None:
    """Last table first, since each is found through those before it."""
    for rows in reversed(rows_of(campaign_id, None).values()):
        rows.delete()


def unaccounted(model: Table) -> Iterator[str]:
    """Why the model's rows cannot travel yet, for whoever added it."""
    label = label_of(model)
    if model not in tables():
        yield f"{label} has no chain of foreign keys to a Campaign."
    for field in columns(model):
        target = field.related_model
        if isinstance(field, JSONField) and field.name not in held_in(model):
            yield f"{label}.{field.name} is JSON with no type: add it to `holds`."
        elif target and target not in tables() and not is_content(target):
            yield f"{label}.{field.name} points outside the campaign: add it to `left_behind`."
