"""The four targets, as a field and as buttons."""

from typing import Any

from django import forms

from campaigns.engine.runner.fields import Chips
from campaigns.engine.runner.forms import Submit
from rules.resolvers.d12.terms import Difficulty

TARGET_SUBMITS = tuple(
    Submit(str(each.value), "target", str(each.value), hint=each.label) for each in Difficulty
)


class TargetField(forms.TypedChoiceField):
    widget = Chips

    def __init__(self, *, required: bool = True, **options: Any) -> None:
        choices = [(str(each.value), f"{each.value} · {each.label}") for each in Difficulty]
        choices += [] if required else [("", "It depends")]
        super().__init__(
            choices=choices, coerce=int, empty_value=None, required=required, **options
        )
        self.error_messages["required"] = "Choose one."
        self.error_messages["invalid_choice"] = "A target is 3, 6, 9 or 12."
