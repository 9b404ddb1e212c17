from datetime import UTC, date, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms


class TimeZoneField(forms.CharField):
    """The reader's time zone, which `site.js` fills in. Without one it is UTC."""

    def __init__(self) -> None:
        widget = forms.HiddenInput({"data-zone": True})
        super().__init__(label="Time zone", required=False, max_length=60, widget=widget)

    def clean(self, value: Any) -> tzinfo:
        name = super().clean(value)
        try:
            return ZoneInfo(name) if name else UTC
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            raise forms.ValidationError(f"“{name}” is not a time zone that is known.") from error


class DayField(forms.DateField):
    def __init__(self, label: str) -> None:
        widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        super().__init__(label=label, required=False, widget=widget)

    def validate(self, value: date | None) -> None:
        if value and not 1970 <= value.year < 9999:
            raise forms.ValidationError("Give a year from 1970 to 9998.")
