from typing import Any

from django import forms


class LinesField(forms.CharField):
    """Several lines of text. Browsers send CRLF, but count and show each line break as one."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
