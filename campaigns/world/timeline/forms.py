from collections.abc import Callable, Iterator
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import Chips, RowField, holds_no_secret
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import whole_number
from campaigns.models import Dated, Scene
from campaigns.world.journal.picking import SubjectField, SubjectForm
from campaigns.world.timeline.order import dates_of
from campaigns.world.timeline.reading import entries_of

GONE = "That date is no longer on the timeline."


class LongSelect(forms.Select):
    """Django draws each option with templates of its own, which is slow for hundreds."""

    template_name = "campaigns/world/timeline/long_select.html"


class StoredField(RowField):
    """A row that is not in the state. Naming one costs one query, however many there are."""

    def __init__(
        self, of_table: Callable[[int], QuerySet], labelled: Callable[[Any], str], **options: Any
    ) -> None:
        def among(state: TableState, viewer: Viewer) -> Iterator[tuple[Any, str]]:
            yield from ((row, labelled(row)) for row in of_table(state.table_id))

        super().__init__(among, **options)
        self.of_table = of_table

    def get(self, pk: str) -> Any:
        return self.of_table(self._state.table_id).filter(pk=whole_number(pk) or 0).first()


class DateField(StoredField):
    def __init__(self, **options: Any) -> None:
        super().__init__(dates_of, lambda date: date.words, missing=GONE, **options)


class WordsField(forms.CharField):
    default_validators = [holds_no_secret]

    def __init__(self, **options: Any) -> None:
        attrs = {"placeholder": "Third of Thaw, 412", "autocomplete": "off", "list": "known-dates"}
        super().__init__(label="Date", max_length=80, widget=forms.TextInput(attrs), **options)


class PlaceForm(CommandForm):
    """Says where on the timeline a date goes. The command gets `before` and `beside`."""

    side = forms.ChoiceField(
        label="It comes",
        choices={"after": "After", "before": "Before"},
        widget=Chips,
        initial="after",
        required=False,
    )
    beside = DateField(label="Which date", blank="All the others", widget=LongSelect)

    def arguments(self) -> dict[str, Any]:
        arguments = dict(super().arguments())
        arguments["before"] = arguments.pop("side") == "before"
        return arguments


class AddDateForm(PlaceForm):
    heading = "A new date"
    lede = "Players see it once it carries a Scene or a page that they can see."
    submits = (Submit("Add it"),)
    field_order = ["words"]

    words = WordsField()


class DateForm(CommandForm):
    date = DateField()


class RemoveDateForm(DateForm):
    lede = "Its Scenes and pages stay, with no date."
    submits = (Submit("Remove it", style="btn-danger"),)

    def prepare(self) -> None:
        self.heading = f"Remove {self.row('date').words}?"


class EditDateForm(DateForm, EditForm):
    heading = "Reword this date"

    words = WordsField()

    def current(self) -> dict[str, Any]:
        return {"words": self.row("date").words}


class MoveDateForm(DateForm, PlaceForm):
    submits = (Submit("Move it"),)

    def prepare(self) -> None:
        self.heading = f"Move {self.row('date').words}"


class DatingForm(PlaceForm):
    """Gives a date to whatever the field `dated` names, which the dialog asks for if need be."""

    dated: str
    lede = "Players see the date wherever they can see what carries it."
    preface = "campaigns/world/timeline/known_dates.html"
    more_fields = ("side", "beside")
    more_label = "Where a new date goes"

    words = WordsField(
        required=False, help_text="One from the timeline, or a new one. Leave it blank for none."
    )
    # The dialog was opened on one thing, and so does not ask which.
    preset = forms.CharField(widget=forms.HiddenInput, required=False)

    def named(self) -> tuple[str, list[Dated]]:
        """The name of what the dialog was opened on, and its date if it has one."""
        row = self.row(self.dated)
        return row.title, [*Dated.objects.filter(**{self.dated: row})]

    def prepare(self) -> None:
        self.order_fields([self.dated, "words"])
        if not self.initial.get(self.dated) and not self.data.get("preset"):
            return
        self.fields[self.dated].widget = forms.HiddenInput()
        name, entries = self.named()
        self.heading = f"The date of {name}"
        self.initial.update(preset="on", words=entries[0].date.words if entries else "")

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if name != "preset"}

    def draw(self) -> None:
        self.known = list(dates_of(self.state.table_id).values_list("words", flat=True))


class DatePreparedForm(DatingForm):
    heading = "Date a prepared Scene"
    dated = "prepared"

    prepared = RowField(
        choices.prepared_scenes,
        label="Prepared Scene",
        missing=choices.STARTED,
        widget=forms.Select,
    )


def _scenes(table_id: int) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=table_id).order_by("-number").only("number", "title")


class DateSceneForm(DatingForm):
    heading = "Date a Scene"
    dated = "scene"

    scene = StoredField(
        _scenes,
        lambda scene: f"{scene.number}. {scene.title}",
        missing="That Scene has been taken back.",
        widget=LongSelect,
    )


class DatePageForm(DatingForm, SubjectForm):
    heading = "Date a page"
    dated = "page"

    page = SubjectField(label="Page or Character")

    def named(self) -> tuple[str, list[Dated]]:
        page = self.subject("page")
        return self.names.name(page), entries_of(self.names, page)
