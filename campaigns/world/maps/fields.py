"""The form fields that name a map, a pin and a place on a map."""

from collections.abc import Collection, Iterator
from typing import Any

from django import forms

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import whole_number
from campaigns.models import Map, Pin
from campaigns.world.maps.sight import map_name, visible_map, visible_maps
from campaigns.world.maps.stored import with_pages

MAP_GONE = "That map has been removed, or its page is out of sight."
PIN_GONE = "That pin has been removed."


class PercentField(forms.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=100, **options)

    def clean(self, value: Any) -> float | None:
        number = super().clean(value)
        return None if number is None else round(number, 2)


def _maps(state: TableState, viewer: Viewer) -> Iterator[tuple[Map, str]]:
    return ((row, map_name(viewer, row)) for row in visible_maps(state, viewer))


class MapField(RowField):
    def __init__(self, **options: Any) -> None:
        super().__init__(_maps, missing=MAP_GONE, **options)


class PinField(RowField):
    """Most pins are not in the state, so it reads only the one that is named."""

    def __init__(self) -> None:
        super().__init__(lambda state, viewer: (), missing=PIN_GONE)

    def offer(self, state: TableState, viewer: Viewer, chosen: Collection[str] = ()) -> None:
        pins = with_pages(Pin.objects.filter(pk=whole_number(next(iter(chosen), "")) or 0))
        self.among = lambda state, viewer: (
            (pin, "") for pin in pins if visible_map(state, viewer, pin.map_id)
        )
        super().offer(state, viewer, chosen)
