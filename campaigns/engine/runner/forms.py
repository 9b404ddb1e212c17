"""The form half of a command: it parses the request, and draws the dialog that makes one."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from enum import Enum
from typing import Any

from django import forms
from django.db import models

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField, ids
from campaigns.engine.runner.refusals import Forbidden
from campaigns.engine.state import TableState
from campaigns.models import PackChoice, Seat
from characters.models import Recorded
from rules.art.faces import Face
from rules.direction import without_turns
from rules.models import Entry


@dataclass(frozen=True)
class Submit:
    """A button that ends the dialog. With a `name` it also answers that field, saving a tap."""

    label: str
    name: str = ""
    value: str = ""
    hint: str = ""
    style: str = "btn-primary"
    # Drawn before the label, when the button chooses a Character.
    face: Face | None = None


class CommandForm(forms.Form):
    heading = ""
    lede = ""
    submits: tuple[Submit, ...] = (Submit("Save"),)
    # Set when the buttons are a choice among equals, which Enter must not make by itself.
    submits_label = ""
    # Fields that only a Director is shown and may send.
    director_fields: tuple[str, ...] = ()
    # Fields folded away under `more_label`, and short fields set side by side.
    more_fields: tuple[str, ...] = ()
    more_label = "More"
    short_fields: tuple[str, ...] = ()
    # Any further folds, by their labels.
    other_folds: Mapping[str, tuple[str, ...]] = {}
    # A template drawn above the fields, given the form.
    preface = ""
    takes_focus = True

    def __init__(
        self,
        state: TableState,
        viewer: Viewer,
        data: Mapping[str, Any] | None = None,
        files: Any = None,
        *,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, files, initial=dict(initial or {}))
        self.state, self.viewer = state, viewer
        if not viewer.is_director:
            self._withhold_director_fields()
        for name, field in self.fields.items():
            if isinstance(field, RowField):
                field.offer(state, viewer, self._sent(name))
        self.prepare()
        self._drop_turns()

    @classmethod
    def read_ahead(cls, seat: Seat, data: Mapping[str, Any]) -> None:
        """Fill a cache that the command will need, before the table is locked."""

    @classmethod
    def process_uploads(cls, files: Any, data: Mapping[str, Any]) -> Any:
        """Slow work on uploads, done before the table is locked."""
        return files

    def prepare(self) -> None:
        """Fit the fields, heading and defaults to this table and viewer."""

    def _withhold_director_fields(self) -> None:
        for name in self.director_fields:
            # Refused, not ignored: a roll meant to be secret must not go out in the open.
            if self.is_bound and self[name].data:
                director = self.state.ruleset.director
                raise Forbidden(f"Only a {director} can set “{self[name].label}”.")
            del self.fields[name]

    def _drop_turns(self) -> None:
        """A name goes into sentences everywhere, where a pasted override would reverse the rest."""
        for name, field in self.fields.items():
            typed = self.data.get(name) if isinstance(field.widget, forms.TextInput) else None
            if isinstance(typed, str) and (straight := without_turns(typed)) != typed:
                data: Any = copy(self.data)
                data[name] = straight
                self.data = data

    def draw(self) -> None:
        """Work out what only the dialog needs, which a command that succeeds can do without."""

    def choose_only_one(self, name: str) -> None:
        """Where there is a single row to choose from, choose it."""
        field = self.fields[name]
        if not self.is_bound and isinstance(field, RowField) and len(field.rows) == 1:
            self.initial.setdefault(name, next(iter(field.rows)))

    def _sent(self, name: str) -> list[str]:
        if self.is_bound:
            return ids(self.fields[name].widget.value_from_datadict(self.data, self.files, name))
        return ids(self.initial.get(name))

    def chosen(self, name: str) -> list[Any]:
        """The rows that a field names so far, for fitting the rest of the dialog to them."""
        return list(filter(None, map(self._row_field(name).get, self._sent(name))))

    def narrow(self, name: str, rows: Iterable[models.Model]) -> None:
        self._row_field(name).keep({str(row.pk) for row in rows})

    def _row_field(self, name: str) -> RowField:
        field = self.fields[name]
        assert isinstance(field, RowField)
        return field

    def row(self, name: str) -> Any:
        """The row that a hidden field names, whether the form is being drawn or read."""
        return self._row_field(name).find((self.data if self.is_bound else self.initial).get(name))

    def not_both(self, one: str, other: str, reason: str) -> None:
        """Refuse two answers to one question, so that neither is silently ignored."""
        if self.cleaned_data.get(one) and self.cleaned_data.get(other):
            self.add_error(other, reason)

    def is_a_move(self) -> bool:
        """Whether this use of a command that is outside undo can be taken back all the same."""
        return False

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data

    def rows_named(self) -> list[Recorded]:
        """The game rows that the form names. For a Pack's entry, that is the table's PackChoice."""
        lists = (each if isinstance(each, list) else [each] for each in self._targets().values())
        values = [value for each in lists for value in each]
        packs = {value.pack_id for value in values if isinstance(value, Entry)}
        choices = (
            [row for row in self.state.rows(PackChoice) if row.pack_id in packs] if packs else []
        )
        return [value for value in values if isinstance(value, Recorded)] + choices

    def _targets(self) -> dict[str, Any]:
        return self.cleaned_data

    def reasons(self) -> Iterator[str]:
        for name, errors in self.errors.items():
            prefix = f"{self[name].label}: " if name in self.fields else ""
            yield from (f"{prefix}{error}" for error in errors)

    def undrawn_reasons(self) -> list[str]:
        """Errors that have no visible field to sit beside."""
        drawn = {field.name for field in self._drawn_fields()}
        return [str(e) for name, errors in self.errors.items() if name not in drawn for e in errors]

    def _drawn_fields(self) -> list[forms.BoundField]:
        answered = {submit.name for submit in self.submits}
        return [field for field in self.visible_fields() if field.name not in answered]

    def carried(self) -> list[forms.BoundField]:
        """The hidden fields, except those that a submit button supplies."""
        answered = {submit.name for submit in self.submits}
        return [field for field in self.hidden_fields() if field.name not in answered]

    def submits_are_wide(self) -> bool:
        return any(max(len(each.label), len(each.hint)) > 10 for each in self.submits)

    def _folded_names(self) -> dict[str, tuple[str, ...]]:
        return {**self.other_folds, self.more_label: self.more_fields}

    def main(self) -> list[forms.BoundField]:
        folded = {name for names in self._folded_names().values() for name in names}
        return [field for field in self._drawn_fields() if field.name not in folded]

    def folds(self) -> Iterator[tuple[str, list[forms.BoundField], bool]]:
        """Each fold's label and fields, and whether it is drawn open."""
        for label, names in self._folded_names().items():
            if fields := [field for field in self._drawn_fields() if field.name in names]:
                used = any(field.errors or (self.is_bound and field.data) for field in fields)
                yield label, fields, used


class EditForm(CommandForm):
    """Edits a row that someone else may be editing too.

    The dialog carries the values that it was opened with. Only the fields that this person changed
    are written, and one that somebody else changed meanwhile is refused once, with typing kept.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def current(self) -> dict[str, Any]:
        """The present value of each editable field."""
        raise NotImplementedError

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        values = self.current()
        self._now = {name: _plain(values[name]) for name in values if name in self.fields}
        self.initial.update(self._now, seen=json.dumps(self._now))
        self._edits: dict[str, Any] = {}
        if self.is_bound and not self.data.get("seen"):
            # A script sends only what it means to change.
            for name in self._now.keys() - self.data.keys():
                del self.fields[name]

    def clean(self) -> None:
        seen = self._seen()
        for name in self._now.keys() & self.cleaned_data.keys():
            value, now = _plain(self.cleaned_data[name]), self._now[name]
            if value in (seen.get(name, now), now):
                continue
            if seen.get(name, now) == now:
                self._edits[name] = self.cleaned_data[name]
            else:
                self._conflict(name, seen)

    def _seen(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.cleaned_data.get("seen") or "{}"))
        except (TypeError, ValueError, RecursionError) as error:
            raise forms.ValidationError("This form is damaged. Open it again.") from error

    def _conflict(self, name: str, seen: dict[str, Any]) -> None:
        now = seen[name] = self._now[name]
        labels = dict(getattr(self.fields[name], "choices", ()))
        shown = ", ".join(labels.get(n, "") for n in now) if isinstance(now, list) else None
        to = "" if isinstance(now, dict) else f" to “{shown or labels.get(str(now), now)}”"
        self.add_error(
            name,
            f"Someone changed this{to} while you were editing. "
            "Save again to replace it with yours.",
        )
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["seen"] = json.dumps(seen)

    def _targets(self) -> dict[str, Any]:
        edited = {*self._now, "seen"}
        return {name: value for name, value in self.cleaned_data.items() if name not in edited}

    def arguments(self) -> dict[str, Any]:
        return {**self._targets(), "edits": self._edits}

    @classmethod
    def describe(cls, edits: Mapping[str, Any]) -> tuple[str, ...]:
        """The edits as log details, in the form's order and words."""
        return tuple(
            f"{field.label or name.capitalize()}: {_worded(edits[name])}."
            for name, field in cls.base_fields.items()
            if name in edits
        )


def _worded(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(getattr(value, "label", value))


def _plain(value: Any) -> Any:
    """The value as the form would send it, fit for JSON and for comparing."""
    if isinstance(value, list):
        return sorted(_plain(each) for each in value)
    if isinstance(value, models.Model):
        return str(value.pk)
    if isinstance(value, Enum):
        return value.name.lower()
    return "" if value is None else value
