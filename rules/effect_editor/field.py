import json
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.effect_editor.faults import explain
from rules.effect_editor.references import Referable
from rules.resolvers import effects
from rules.resolvers.effects import EffectError, EffectRow, Holder


class EffectsWidget(forms.Widget):
    template_name = "rules/effect_editor.html"
    use_fieldset = True
    holder: Holder
    references: Sequence[Referable]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {
            "holder": self.holder.value,
            "references": json.dumps(self.references),
        }

    def format_value(self, value: Any) -> str:
        """What was posted goes back as it came, mistakes included, so that nothing is lost."""
        return value if value and isinstance(value, str) else json.dumps(value or effects.dump())


class EffectsField(forms.Field):
    widget = EffectsWidget

    def __init__(
        self, *, holder: Holder, references: Sequence[Referable] = (), **kwargs: Any
    ) -> None:
        super().__init__(**{"required": False, **kwargs})
        self.holder, self.references = holder, references

    @property
    def holder(self) -> Holder:
        holder: Holder = self.widget.holder
        return holder

    @holder.setter
    def holder(self, holder: Holder) -> None:
        self.widget.holder = holder

    @property
    def references(self) -> Sequence[Referable]:
        return tuple(self.widget.references)

    @references.setter
    def references(self, references: Sequence[Referable]) -> None:
        self.widget.references = tuple(references)

    def to_python(self, value: Any) -> Any:
        if not value:
            return effects.dump()
        try:
            return json.loads(value) if isinstance(value, str) else value
        except (ValueError, RecursionError):
            raise ValidationError("These effects arrived garbled. Add them again.") from None

    def clean(self, value: Any) -> dict[str, Any]:
        data = self.to_python(value)
        try:
            rows = effects.load(data, self.holder)
        except EffectError as error:
            raise ValidationError(self._faults(data) if error.row else str(error)) from None
        if strays := self._strays(rows):
            raise ValidationError(strays)
        if self.required and not rows:
            raise ValidationError("Add at least one effect.")
        return effects.dump(rows)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return not self.disabled and self.clean(data) != (initial or effects.dump())
        except ValidationError:
            return True

    def _faults(self, data: dict[str, Any]) -> list[str]:
        """One for every faulty row, where loading stops at the first."""
        faults = []
        for number, row in enumerate(data["rows"], 1):
            try:
                effects.load_row(row, self.holder)
            except EffectError as error:
                faults.append(f"Effect {number}, {explain(error, row, self.holder)}")
        return faults

    def _strays(self, rows: Sequence[EffectRow]) -> list[str]:
        offered = {(each.kind, each.uuid) for each in self.references}
        return [
            f"Effect {each.row}, “{each.kind.title()}”: choose one from the list."
            for each in effects.references(rows)
            if (each.kind, each.uuid) not in offered
        ]
