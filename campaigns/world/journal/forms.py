import json
from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.engine.rulesets import Ruleset
from campaigns.engine.runner.fields import Chips, TickField, WritingField
from campaigns.models.journal import Topic
from campaigns.world.journal.bringing import IncomingNote, entries_in
from campaigns.world.journal.reading import audience_label
from campaigns.world.journal.writing import NoteDraft
from rules import limits
from rules.files.decoding import decode


class NoteForm(forms.Form):
    title = forms.CharField(max_length=100)
    # Its length is checked on saving, since a merge may add to it.
    text = WritingField(for_players=False, max_length=None, rows=8)
    topic = forms.ChoiceField(label="About", choices=Topic, widget=Chips)
    audience = forms.ChoiceField(label="Who can read it", widget=Chips)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    insist = TickField()

    def __init__(
        self, data: Any, *, audiences: list[str], ruleset: Ruleset, **options: Any
    ) -> None:
        super().__init__(data, **options)
        choices = [(each, audience_label(each, ruleset)) for each in audiences]
        self.fields["audience"].choices = choices  # type: ignore[attr-defined]

    def clean_seen(self) -> NoteDraft | None:
        if not self.cleaned_data["seen"]:
            return None
        try:
            values = json.loads(self.cleaned_data["seen"])
            return NoteDraft(**{name: str(value) for name, value in values.items()})
        except (AttributeError, TypeError, ValueError, RecursionError):
            raise forms.ValidationError(
                "This form is damaged. Copy your text and reload."
            ) from None

    def clean(self) -> None:
        for error in self.errors.pop("seen", ()):  # It has no visible field to sit beside.
            self.add_error(None, str(error))

    def choices(self) -> list[forms.BoundField]:
        return [self["topic"], self["audience"]]

    @property
    def draft(self) -> NoteDraft:
        return NoteDraft(
            *(self.cleaned_data[name] for name in ("title", "topic", "audience", "text"))
        )

    def show(self, draft: NoteDraft, seen: NoteDraft | None) -> None:
        """Draw a refused form again with these values."""
        self.data = values_of(draft, seen)


class BringForm(forms.Form):
    file = forms.FileField(label="Your download", widget=forms.FileInput({"accept": ".txt"}))

    def clean_file(self) -> list[IncomingNote]:
        file = self.cleaned_data["file"]
        if file.size > limits.FORM_BYTES:
            raise forms.ValidationError(f"That is over {limits.megabytes(limits.FORM_BYTES)}.")
        try:
            return entries_in(decode(file.read()).source)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def values_of(draft: NoteDraft, seen: NoteDraft | None) -> dict[str, str]:
    return asdict(draft) | {"seen": json.dumps(asdict(seen), ensure_ascii=False) if seen else ""}
