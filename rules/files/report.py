"""What an import adds and changes, in words that the admin and the command line share."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import TextField
from django.utils.text import capfirst

from rules.files.fields import fields_of, is_effects, words_of
from rules.models import Pack


@dataclass(frozen=True)
class Difference:
    field: str
    before: str
    after: str
    is_prose: bool = False

    @property
    def briefly(self) -> tuple[str, ...]:
        """Before and after, each on one line. Only a description or the like is cut short."""
        lines = (" ".join(each.split()) or "(blank)" for each in (self.before, self.after))
        return tuple(f"{x[:39]}…" if self.is_prose and len(x) > 40 else x for x in lines)

    def __str__(self) -> str:
        before, after = self.briefly
        if before == after:
            return f"{self.field} edited"
        return f"{self.field} {before} → {after}"


@dataclass(frozen=True)
class EntryChange:
    kind: str
    name: str
    # For a new entry, how it differs from a blank one.
    differences: tuple[Difference, ...]

    @property
    def outline(self) -> str:
        return " · ".join(f"{each.field}: {each.briefly[1]}" for each in self.differences)


@dataclass
class Report:
    pack: Pack
    is_new: bool
    added: list[EntryChange] = field(default_factory=list)
    changed: list[EntryChange] = field(default_factory=list)
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return f"{len(self.added)} added, {len(self.changed)} changed, {self.unchanged} unchanged"


def difference(model_field: Any, before: Any, after: Any) -> Difference:
    """Takes values from `spelled(..., sentences=True)`."""
    shown = _shown(model_field, before), _shown(model_field, after)
    return Difference(_label(model_field), *shown, isinstance(model_field, TextField))


def _label(model_field: Any) -> str:
    if model_field.one_to_many:
        return capfirst(str(model_field.related_model._meta.verbose_name_plural))
    return capfirst(str(model_field.verbose_name))


def _shown(model_field: Any, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if model_field.one_to_many:
        return "; ".join(_part(model_field.related_model, each) for each in value)
    if isinstance(value, list):
        return (" " if is_effects(model_field) else "; ").join(value)
    if value in (None, ""):
        return ""
    labels = {word: dict(model_field.choices)[key] for key, word in words_of(model_field).items()}
    return str(labels.get(value, value))


def _part(model: Any, values: dict[str, Any]) -> str:
    fields = fields_of(model)
    details = " · ".join(
        f"{_label(fields[name])}: {_shown(fields[name], value)}"
        for name, value in values.items()
        if name != "name"
    )
    return f"{values['name']} ({details})" if details else str(values["name"])
