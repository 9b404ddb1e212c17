"""Which rows are a campaign's. Nothing lists them: they are found by following relations."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import JSONField, Q, QuerySet

from campaigns.engine.portable.registry import LEFT_BEHIND, PRIVATE, SHAPES, Table
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Campaign, Seat
from rules.models import Entry, Pack

APPS = ("campaigns", "characters")


def all_models() -> list[Table]:
    found = (apps.get_app_config(app).get_models(include_auto_created=True) for app in APPS)
    return sorted((model for models in found for model in models), key=label_of)


def label_of(model: Table) -> str:
    return model._meta.label_lower


def columns(model: Table) -> list[Any]:
    """Those that travel, apart from the id."""
    fields = model._meta.concrete_fields
    return [f for f in fields if not f.primary_key and f.name not in LEFT_BEHIND[model]]


def is_content(model: Table) -> bool:
    """It is the install's, not the campaign's, and is named by UUID."""
    return model is Pack or issubclass(model, Entry)


def _links(model: Table) -> list[Any]:
    return [field for field in columns(model) if field.is_relation]


@cache
def tables() -> tuple[Table, ...]:
    """Each after those through which its rows are found."""
    found: list[Table] = [Campaign]
    while model := _next(found):
        found.append(model)
    return tuple(found)


def _next(found: list[Table]) -> Table | None:
    """A child waits for its parents, unless one is like a Character: found by what points to it."""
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
    """Archived rows too. With a reader, none that is private to somebody else, or sealed."""
    rows: dict[Table, QuerySet] = {Campaign: Campaign.objects.filter(pk=campaign_id)}
    thinned: set[Table] = set()
    for model in tables()[1:]:
        found, mine = list(rows), Q()
        if parents := _parents(model, found):
            nearest = min(parents, key=lambda link: found.index(link.related_model))
            for link in parents:
                if link is nearest or link.related_model in thinned:
                    mine &= Q(**{f"{link.name}__in": rows[link.related_model]})
        else:
            for link in _parents(model, found, optional=True):
                mine |= Q(**{f"{link.name}__in": rows[link.related_model]})
            for link in _pointers(model, found):
                mine |= Q(pk__in=rows[link.model].values(link.name))
        rows[model] = model._base_manager.filter(mine)
        if reader and (hidden_from := PRIVATE.get(model)):
            hidden = rows[model].filter(hidden_from(reader))
            rows[model] = rows[model].exclude(pk__in=hidden.values("pk"))
        if PRIVATE.get(model) or any(link.related_model in thinned for link in parents):
            thinned.add(model)
    return rows


def unaccounted(model: Table) -> Iterator[str]:
    """Why the model's rows cannot travel yet, for whoever added it."""
    label = label_of(model)
    if model not in tables():
        yield f"{label} has no chain of foreign keys to a Campaign."
    for field in columns(model):
        target = field.related_model
        if isinstance(field, JSONField) and field.name not in SHAPES[model]:
            yield f"{label}.{field.name} is JSON with no shape: declare it with `holds`."
        elif target and target not in tables() and not is_content(target):
            yield f"{label}.{field.name} points outside the campaign: use `leaves_behind`."
        elif target is Seat and model not in PRIVATE and not model._meta.auto_created:
            yield f"{label} names a Seat: use `keeps_private` or `open_to_directors`."
