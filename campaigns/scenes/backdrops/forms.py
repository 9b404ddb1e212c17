"""The fields that choose a backdrop, for any dialog that makes or dresses a Scene."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.engine import pictures
from campaigns.engine.runner.fields import Chips
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.picture_forms import PictureForm
from campaigns.engine.runner.play import Play
from campaigns.models.backdrop import WithBackdrop
from rules.art.backdrops.suggesting import suggested
from rules.art.backdrops.terms import Backdrop, Drawing, Light, Weather
from rules.models.fields import choices
from rules.resolvers.terms import Term

# The choice, among the drawings, of the picture that a Scene already has.
UPLOADED = "uploaded"


class Thumbnails(forms.RadioSelect):
    template_name = "campaigns/scenes/backdrops/thumbnails.html"
    uploaded: Backdrop | None = None

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        backdrop = self.uploaded if value == UPLOADED else value and suggested("", value)
        return super().create_option(name, value, *args, **kwargs) | {"backdrop": backdrop}


def _term_field(terms: Iterable[Term], widget: type[forms.Widget] = Chips) -> forms.ChoiceField:
    listed = [("", "Suggested"), *choices(terms)]
    return forms.ChoiceField(choices=listed, required=False, widget=widget)


class DrawingForm(CommandForm):
    preface = "campaigns/scenes/backdrops/preview.html"

    drawing = _term_field(Drawing, Thumbnails)
    light = _term_field(Light)
    weather = _term_field(Weather)

    def previewed(self) -> WithBackdrop | None:
        """The Scene that the preview begins with, if there is one yet."""
        return None

    def first_backdrop(self) -> Backdrop:
        return scene.backdrop if (scene := self.previewed()) else suggested("")


class BackdropForm(DrawingForm, PictureForm):
    longest_side = pictures.LONGEST_HANDOUT_SIDE

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["picture"].label = "A picture of your own"


class NewSceneForm(BackdropForm):
    """The title suggests a backdrop, so the choices are folded away."""

    field_order = ["title", "place", "description", "cast", *WithBackdrop.CHOSEN]
    other_folds = {"Choose the backdrop": WithBackdrop.CHOSEN}


def hang_picture(play: Play, scene: WithBackdrop, picture: bytes | None) -> None:
    """Call it last in a command, so that a refusal leaves no file behind."""
    if picture:
        play.update(scene, picture=pictures.keep(play.campaign.pk, picture))
