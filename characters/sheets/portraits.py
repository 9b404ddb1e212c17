from typing import Any

from django import forms

from campaigns.engine import pictures, redrawing
from campaigns.engine.lines import Line
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from rules import limits


class RedrawnField(forms.Field):
    """Reads what `PictureForm.process_uploads` left in the upload's place."""

    # Not image/*: an iPhone turns a HEIC photo into a JPEG when HEIC is not on the list.
    widget = forms.FileInput(
        {"accept": ",".join(f"image/{kind.lower()}" for kind in redrawing.FORMATS)}
    )

    def clean(self, value: Any) -> Any:
        if isinstance(value, redrawing.PictureError):
            raise forms.ValidationError(str(value))
        return value


class PictureForm(CommandForm):
    longest_side = pictures.LONGEST_SIDE

    picture = RedrawnField(
        required=False,
        help_text=f"{redrawing.FORMAT_NAMES}, up to {limits.megabytes(limits.PICTURE_BYTES)}.",
    )

    @classmethod
    def process_uploads(cls, files: Any) -> dict[str, Any]:
        if "picture" not in files:
            return {}
        try:
            return {"picture": pictures.redraw(files["picture"], cls.longest_side)}
        except redrawing.PictureError as error:
            return {"picture": error}

    def clean(self) -> None:
        super().clean()
        self.not_both("remove", "picture", "Choose another picture, or remove the old: not both.")


class PortraitForm(PictureForm):
    submits: tuple[Submit, ...] = (Submit("Use this picture"),)

    member = RowField(choices.editable, missing=choices.NOT_YOURS)
    remove = TickField()

    def prepare(self) -> None:
        member = self.row("member")
        self.heading = f"Portrait of {self.viewer.name_of(member)}"
        if member.character.portrait:
            self.submits = (*self.submits, Submit("Remove the portrait", "remove", "on", style=""))
        else:
            del self.fields["remove"]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["picture"] or self.cleaned_data.get("remove")):
            self.add_error("picture", "Choose a picture.")
        super().clean()


@command(PortraitForm)
def set_portrait(
    play: Play, *, member: CastMember, picture: bytes | None, remove: bool = False
) -> None:
    name = pictures.keep(play.campaign.pk, picture) if picture else ""
    play.update(member.character, portrait=name)
    line = Line(
        member.shown_name,
        "has a new portrait" if name else "has no portrait",
        minor=True,
        chore=True,
    )
    play.log(line, about=[member], secret=bool(member.alias))
