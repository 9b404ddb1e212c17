"""Two people, or two tabs, editing one thing. Neither's work is lost without their say."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from django import forms
from django.db import models
from django.utils.text import Truncator


class _Opened(forms.JSONField):
    """A digest of each field as the page first showed it."""

    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False

    def to_python(self, value: Any) -> Any:
        with suppress(forms.ValidationError):
            if isinstance(digests := super().to_python(value), dict):
                return digests
        return {}


class MergingForm(forms.ModelForm):
    """Edits to different fields both survive. A clash is refused once, with the typing kept."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._merged = [name for name in self.fields if name in self.initial and self.instance.pk]
        # `initial` is a callable, so that a subclass can change `self.initial` first.
        self.fields["opened"] = _Opened(required=False, initial=self._digests)

    def _digests(self) -> dict[str, str]:
        return {name: _digest(self.initial[name]) for name in self._merged}

    def is_as_opened(self) -> bool:
        opened = self.cleaned_data["opened"]
        return all(_digest(self.cleaned_data.get(name)) == opened[name] for name in opened)

    def merge(self) -> None:
        """Call first in `clean`."""
        opened = self.cleaned_data.pop("opened", {})
        for name, theirs in self._digests().items():
            if name not in self.cleaned_data or opened.get(name, theirs) == theirs:
                continue
            mine = _digest(self.cleaned_data[name])
            if mine == opened[name]:
                self.cleaned_data[name] = self._as_saved(name)
            elif mine != theirs:
                self.add_error(name, self._clash(name))
                opened[name] = theirs
                self.repost("opened", json.dumps(opened))

    def repost(self, name: str, value: str) -> None:
        """Change what the page holds when it comes back refused."""
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        data[self.add_prefix(name)] = value
        self.data = data

    def _as_saved(self, name: str) -> Any:
        field, saved = self.fields[name], self.initial[name]
        is_relation = isinstance(field, forms.ModelChoiceField)
        return field.clean(field.prepare_value(saved)) if is_relation else saved

    def _clash(self, name: str) -> str:
        field, saved = self.fields[name], self.initial[name]
        if isinstance(field, forms.ChoiceField):
            labels = {str(value): label for value, label in field.widget.choices if value != ""}
            chosen = field.prepare_value(saved) if isinstance(saved, list) else [saved]
            saved = ", ".join(str(labels.get(str(each), "")) for each in chosen)
        shown = "blank" if saved in (None, "") else f"“{Truncator(str(saved)).chars(300)}”"
        now = "" if isinstance(saved, dict | bool) else f", and is now {shown}"
        return (
            f"This was changed elsewhere after you opened the page{now}. "
            "Save again to replace that with yours."
        )


def _digest(value: Any) -> str:
    """The same for a value as it is saved and as a browser sends it back."""
    if isinstance(value, dict):
        text = json.dumps(value, sort_keys=True)
    elif isinstance(value, list | models.QuerySet):
        text = " ".join(sorted(str(getattr(each, "pk", each)) for each in value))
    else:
        text = "" if value is None else str(getattr(value, "pk", value))
    return hashlib.sha256("\n".join(text.strip().splitlines()).encode()).hexdigest()[:12]
