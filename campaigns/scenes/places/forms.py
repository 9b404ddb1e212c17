"""The title and the place of a Scene, played or prepared."""

from typing import Any

from django import forms

from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.telling import log_prep
from campaigns.models import Note, PreparedScene, Scene
from campaigns.scenes.places.choosing import PlaceField, places
from campaigns.scenes.places.lending import is_shared, lent


class PlacedForm(CommandForm):
    title = forms.CharField(max_length=100, required=False)
    place = PlaceField()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if isinstance(field := self.fields.get("place"), PlaceField):
            field.offer(self.state.table_id)
            self.initial["place"] = field.label_of(self.initial.get("place"))

    def place_now(self, scene: Scene | PreparedScene) -> Note | None:
        """For an edit. One that can no longer be chosen is left as it is, by a blank box."""
        return places(self.state.table_id).filter(pk=scene.place_id or 0).first()

    def clean(self) -> None:
        if self.cleaned_data.get("title") == "" and "place" not in self.errors:
            self._take_title(self.cleaned_data.get("place"))
        super().clean()

    def _take_title(self, place: Note | None) -> None:
        if place and is_shared(place):
            self.cleaned_data["title"] = place.title
        elif place:
            why = f"The Players cannot read {place.title}, so its name is not used."
            self.add_error("title", f"{why} Type a title for them.")
        else:
            self.add_error("title", "Type a title, or choose a place.")


def with_place(columns: dict[str, Any]) -> dict[str, Any]:
    """The columns of a new Scene, with what its place lends."""
    place = columns["place"]
    return columns | lent(place, columns["title"], columns) if place else columns


def move(play: Play, scene: Scene | PreparedScene, place: Note | None) -> None:
    """The backdrop stays if the place has none to lend. Only Directors get a line of it."""
    # If it was at no place, whatever it has was chosen for it.
    chosen = {} if scene.place_id else {part: getattr(scene, part) for part in scene.CHOSEN}
    backdrop = lent(place, scene.title, chosen) if place else {}
    backdrop |= {part: value for part, value in chosen.items() if value}
    play.update(scene, place=place, **(backdrop if any(backdrop.values()) else {}))
    log_prep(play, f"sets {scene.title} at {place.title if place else 'no place'}")
