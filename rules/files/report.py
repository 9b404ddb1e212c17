"""What an import adds and changes, in words that the admin and the command line share."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.text import capfirst

from rules.files.values import titled, words_of
from rules.models import Pack


@dataclass(frozen=True)
class Difference:
    field: str
    before: str
    after: str

    def __str__(self) -> str:
        before, after = (_brief(each) for each in (self.before, self.after))
        if before == after:
            return f"{self.field} edited"
        return f"{self.field} {before} → {after}"


@dataclass(frozen=True)
class Change:
    kind: str
    name: str
    # For a new entry, how it differs from a blank one.
    differences: tuple[Difference, ...]

    @property
    def outline(self) -> str:
        return " · ".join(f"{each.field}: {_brief(each.after)}" for each in self.differences)


@dataclass
class Report:
    pack: Pack
    is_new: bool
    added: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return f"{len(self.added)} added, {len(self.changed)} changed, {self.unchanged} unchanged"


def difference(model_field: Any, before: Any, after: Any) -> Difference:
    def shown(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return "; ".join(map(shown, value))
        if isinstance(value, dict):
            return ", ".join(
                each if key == "name" else f"{key}: {shown(each)}" for key, each in value.items()
            )
        if value is None:
            return ""
        return titled(value) if words_of(model_field) else str(value)

    if model_field.one_to_many:
        label = model_field.related_model._meta.verbose_name_plural
    else:
        label = model_field.verbose_name
    return Difference(capfirst(str(label)), shown(before), shown(after))


def _brief(value: str) -> str:
    line = " ".join(value.split()) or "(blank)"
    return line if len(line) <= 40 else f"{line[:39]}…"
