"""Form fields that commands share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import Enum
from typing import Any

from django import forms
from django.db import models

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from rules import limits
from rules.art.faces import Face
from rules.models import Entry
from rules.resolvers.dice import DiceError, parse_faces
from rules.secret_text import split
from rules.text_fields import LinesField

# The rows that a viewer may name in a field, each with its label.
Among = Callable[[TableState, Viewer], Iterable[tuple[models.Model, str]]]

MOVED_ON = "That has changed since your screen was drawn. Look again and retry."
MARKS = "**Bold**, *italic*, and @ to link a name."


class Unlisted(str):
    """The label of a row that is accepted, but offered only if it is already chosen."""


class Billed(str):
    """The label of a Character, with the face that goes before it."""

    face: Face
    # A widget is drawn without the page's context, and a portrait's address needs this.
    table_id: int


class Pictured(str):
    """The label of an entry or an item, with the emblem that goes before it."""

    emblem: str

    @classmethod
    def of(cls, entry: Entry, label: str) -> "Pictured":
        pictured = cls(label)
        pictured.emblem = entry.shown_emblem
        return pictured


def ids(value: Any) -> list[str]:
    """The ids in a repeated field, or in one field with commas, as a button sends them."""
    values = value if isinstance(value, list | tuple) else [value]
    return list(dict.fromkeys(pk for each in values if each for pk in str(each).split(",")))


class Chips(forms.RadioSelect):
    template_name = "campaigns/engine/forms/chips.html"


class ManyChips(forms.CheckboxSelectMultiple):
    template_name = "campaigns/engine/forms/chips.html"


class RowField(forms.ChoiceField):
    """One row of this table. If the field is hidden, an unknown id means that the page is stale."""

    widget = forms.HiddenInput

    def __init__(
        self, among: Among, *, missing: str = MOVED_ON, blank: str = "", **options: Any
    ) -> None:
        super().__init__(required=options.pop("required", not blank), **options)
        self.among, self.missing, self.blank = among, missing, blank

    def offer(self, state: TableState, viewer: Viewer, chosen: Collection[str] = ()) -> None:
        """The rows are read only as far as they are needed. A command needs just those it names."""
        self._unread = iter(self.among(state, viewer))
        self._labelled: dict[str, tuple[Any, str]] = {}
        self._state, self._viewer = state, viewer
        self._chosen = chosen
        self._kept: set[str] | None = None
        self.choices = self._listed

    def keep(self, ids: set[str]) -> None:
        self._chosen = self._kept = ids if self._kept is None else ids & self._kept
        self.choices = self._listed

    @property
    def rows(self) -> dict[str, Any]:
        self._read(self._kept)
        return {pk: row for pk, (row, _) in self._labelled.items() if self._keeps(pk)}

    def get(self, pk: str) -> Any:
        if not (pk.isdecimal() and self._keeps(pk)):
            return None
        self._read({pk})
        return self._labelled[pk][0] if pk in self._labelled else None

    def _keeps(self, pk: str) -> bool:
        return self._kept is None or pk in self._kept

    def _read(self, ids: set[str] | None) -> None:
        """Read the offered rows until these ids are found, or all of them if `ids` is None."""
        while (ids is None or not ids <= self._labelled.keys()) and (
            each := next(self._unread, None)
        ):
            self._labelled[str(each[0].pk)] = each

    def _listed(self) -> Iterator[tuple[str, str]]:
        if self.blank:
            yield "", self.blank
        for pk in self.rows:
            row, label = self._labelled[pk]
            if pk in self._chosen or not isinstance(label, Unlisted):
                yield pk, self._illustrated(row, label)

    def _illustrated(self, row: Any, label: str) -> str:
        if isinstance(row, CastMember):
            return self._billed(row, label)
        if isinstance(row, Entry):
            return Pictured.of(row, label)
        return label if isinstance(label, Pictured) else str(label)

    def _billed(self, member: CastMember, name: str) -> Billed:
        label = Billed(name)
        label.face, label.table_id = self._viewer.face_of(member, self._state), member.campaign_id
        return label

    def find(self, value: object) -> Any:
        if row := self.get(str(value)):
            return row
        if isinstance(self.widget, forms.HiddenInput):
            raise Stale(self.missing)
        raise forms.ValidationError(self.missing)

    def clean(self, value: Any) -> Any:
        return self.find(value) if value else super().clean(value) or None


class RowsField(RowField):
    widget = ManyChips  # type: ignore[assignment]

    def clean(self, value: Any) -> list[Any]:
        if self.required and not ids(value):
            raise forms.ValidationError("Choose at least one.")
        return [self.find(each) for each in ids(value)]


class TermField(forms.ChoiceField):
    """One of the book's terms, sent by name: `cunning`, `master`."""

    widget = Chips

    def __init__(self, terms: Iterable[Enum], *, blank: str = "", **options: Any) -> None:
        self.terms: dict[str, Any] = {term.name.lower(): term for term in terms}
        choices = [(name, term.label) for name, term in self.terms.items()]
        options.setdefault("required", not blank)
        super().__init__(choices=[("", blank), *choices] if blank else choices, **options)
        self.error_messages["required"] = "Choose one."
        self.error_messages["invalid_choice"] = f"Choose one of: {', '.join(self.terms)}."

    def prepare_value(self, value: Any) -> Any:
        return value.name.lower() if isinstance(value, Enum) else value

    def clean(self, value: Any) -> Any:
        return self.terms.get(super().clean(str(value or "").lower()))


def is_ticked(value: object) -> bool:
    """Django reads "0" and "no" as ticked, which would surprise a script."""
    return str(value or "").lower() not in ("", "0", "false", "no", "off")


class TickInput(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return is_ticked(data.get(name))


class HiddenTick(TickInput, forms.HiddenInput):
    input_type = "hidden"
    template_name = "django/forms/widgets/hidden.html"

    def format_value(self, value: Any) -> str:
        return "on" if value else ""


class TickField(forms.BooleanField):
    widget = TickInput

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)


class DiceField(forms.CharField):
    """Real dice, typed in. Blank leaves the roll to the server."""

    def __init__(
        self, *, label: str = "Real dice", example: str = "6 17 11", max_length: int = 60
    ) -> None:
        attrs = {"placeholder": f"Optional, like {example}", "autocomplete": "off"}
        attrs["data-draft"] = "off"  # An old face must not come back for a new roll.
        super().__init__(
            label=label, required=False, max_length=max_length, widget=forms.TextInput(attrs=attrs)
        )

    def clean(self, value: Any) -> Sequence[int]:
        try:
            return parse_faces(super().clean(value))
        except DiceError as error:
            raise forms.ValidationError(str(error)) from error


def holds_no_secret(text: str) -> None:
    """For plain text. Whoever has learnt the marks in talk would expect them to work here too."""
    if split(text)[1]:
        raise forms.ValidationError(
            "This box is plain text, so a %%comment%% or a secret block would not stay secret. "
            "Take it out."
        )


class ProseField(LinesField):
    default_validators = [holds_no_secret]

    def __init__(
        self, *, rows: int = 3, max_length: int | None = limits.PROSE, **options: Any
    ) -> None:
        options.setdefault("required", False)
        super().__init__(widget=forms.Textarea({"rows": rows}), max_length=max_length, **options)


class WritingField(ProseField):
    """Markdown, in the one editor. Pass `for_players=False` if only Directors will ever read it."""

    default_validators = []

    def __init__(self, *, for_players: bool = True, **options: Any) -> None:
        marks = f"{MARKS} %%This%% stays secret." if for_players else MARKS
        options["help_text"] = f"{options.get('help_text', '')} {marks}".strip()
        super().__init__(**options)
        self.widget.attrs |= {"data-writing": "" if for_players else "directors", "dir": "auto"}


LAST_SEQUENCE = 2**31 - 1


class SequenceField(forms.IntegerField):
    """Names an Event."""

    widget = forms.HiddenInput

    def __init__(self, *, required: bool = True) -> None:
        super().__init__(required=required, min_value=1, max_value=LAST_SEQUENCE)


class IdField(forms.IntegerField):
    """Names a row that is not in the state. The command must check that it is this table's."""

    widget = forms.HiddenInput

    def __init__(self, *, required: bool = True) -> None:
        super().__init__(required=required, min_value=1, max_value=2**53)


def given(values: dict[str, Any]) -> dict[str, Any]:
    """Without the fields that were left blank."""
    return {name: value for name, value in values.items() if value is not None}
