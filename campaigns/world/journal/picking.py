"""Naming a page or a Character in a form or an address."""

from typing import Any

from django import forms

from campaigns.engine.runner.fields import MOVED_ON
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.web.pages import whole_number
from campaigns.models import Note
from campaigns.world.journal.mentions import Names, Subject


def key_of(subject: Subject) -> str:
    return f"{'note' if isinstance(subject, Note) else 'member'}:{subject.pk}"


def by_key(names: Names, key: str) -> Subject | None:
    kind, _, number = key.partition(":")
    pk = whole_number(number)
    if kind == "note":  # Trying ids must not show that a Character has an unread page.
        return names.one(note) if (note := names.note(pk)) else None
    return names.subject(member_id=pk) if kind == "member" else None


def subjects_of(names: Names, subject: Subject) -> tuple[int | None, int | None]:
    """The ids of the note and of the cast member that are this one thing to the viewer."""
    subject = names.one(subject) if isinstance(subject, Note) else subject
    return (subject.pk, None) if isinstance(subject, Note) else (names.page_id(subject), subject.pk)


class SubjectField(forms.CharField):
    """A box that suggests names. If hidden, it holds a key. Its form is a `SubjectForm`."""

    widget = forms.TextInput({"data-names-box": "", "autocomplete": "off"})
    names: Names

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, **options)

    def find(self, value: object) -> Subject:
        text = str(value or "").strip()
        if self.widget.is_hidden:
            if found := by_key(self.names, text):
                return found
            raise Stale(MOVED_ON)
        if found := self.names.find(text.removeprefix("[[").removesuffix("]]")):
            return found
        raise forms.ValidationError(f"Nobody and nothing is called “{text}”. Pick from the list.")

    def clean(self, value: Any) -> Subject | None:
        return self.find(text) if (text := super().clean(value)) else None


class SubjectForm(CommandForm):
    """A command's form with SubjectFields. `self.names` is ready by the time of `prepare`."""

    def __init__(self, state: Any, viewer: Any, *args: Any, **options: Any) -> None:
        self.names = Names(state, viewer)
        super().__init__(state, viewer, *args, **options)
        for field in self.fields.values():
            if isinstance(field, SubjectField):
                field.names = self.names

    def subject(self, name: str) -> Subject:
        """What a hidden field names, whether the form is being drawn or read."""
        sent = self.data if self.is_bound else self.initial
        if found := by_key(self.names, str(sent.get(name))):
            return found
        raise Stale(MOVED_ON)
