"""Finding a place by its name, among any number of them."""

import re
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.urls import reverse

from campaigns.engine.web.pages import whole_number
from campaigns.models import Note, NoteKey
from campaigns.models.journal import Audience, Topic
from rules.text import fold

MOST_OFFERED = 20
# Namesakes are told apart by their ids: “Cellar #12”. A script may send only the id.
_NUMBERED = re.compile(r"(?:.* #)?([0-9]{1,15})")


def places(table_id: int) -> QuerySet[Note]:
    """Those that every Director may read. Only Directors choose among them."""
    pages = Note.objects.filter(campaign=table_id, topic=Topic.PLACE, binned=False)
    return pages.exclude(audience=Audience.PRIVATE).defer("text", "secrets")


def _keyed(table_id: int, **lookup: str) -> Q:
    keys = NoteKey.objects.filter(campaign=table_id, kind__in=("title", "alias"), **lookup)
    return Q(pk__in=keys.values("note"))


def named(table_id: int, typed: str) -> list[Note]:
    """By title, else by alias, else by id."""
    every, number = places(table_id).order_by("pk"), _NUMBERED.fullmatch(typed)
    ways = [Q(sort_key=fold(typed)), _keyed(table_id, key=fold(typed))]
    ways += [Q(pk=number[1])] if number else []
    return next(filter(None, (list(every.filter(way)[:MOST_OFFERED]) for way in ways)), [])


def labels(table_id: int, notes: list[Note]) -> list[str]:
    """What to type for each."""
    alike = places(table_id).filter(sort_key__in=[note.sort_key for note in notes])
    keys = list(alike.values_list("sort_key", flat=True))
    return [f"{n.title} #{n.pk}" if keys.count(n.sort_key) > 1 else n.title for n in notes]


def offered(table_id: int, typed: str) -> list[Note]:
    """Those whose titles start with it come first. With nothing typed, the latest to be written."""
    every, key = places(table_id), fold(typed)
    if not key:
        return list(every.order_by("-saved_at", "pk")[:MOST_OFFERED])
    likely = every.filter(_keyed(table_id, key__contains=key))
    ranked = likely.annotate(starts=Q(sort_key__startswith=key)).order_by("-starts", "sort_key")
    return list(ranked[:MOST_OFFERED])


class PlaceBox(forms.TextInput):
    template_name = "campaigns/scenes/places/box.html"


class PlaceField(forms.CharField):
    """Call `offer` before it is drawn or read."""

    widget = PlaceBox

    def __init__(self) -> None:
        super().__init__(
            label="At a place (optional)",
            required=False,
            help_text="A page of the World. The Scene takes its backdrop.",
        )

    def offer(self, table_id: int) -> None:
        self._table_id = table_id
        self.widget.attrs["hx-get"] = reverse("suggest_places", args=[table_id])

    def label_of(self, pk: object) -> str:
        """For the id that a dialog is opened with, which may also be another place's title."""
        number = whole_number(str(pk))
        place = places(self._table_id).filter(pk=number).first() if number else None
        return labels(self._table_id, [place])[0] if place else ""

    def clean(self, value: Any) -> Note | None:
        if not (typed := super().clean(value)):
            return None
        found = named(self._table_id, typed)
        if not found:
            raise forms.ValidationError(
                f"No place is called “{typed[:100]}”. It must be a page whose kind is Place, "
                "and neither private nor in the bin."
            )
        if found[1:]:
            choices = ", ".join(labels(self._table_id, found))
            raise forms.ValidationError(f"Several places go by that name. Type one of: {choices}.")
        return found[0]
