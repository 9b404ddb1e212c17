from django import forms

LAST_SEQUENCE = 2**31 - 1


class SequenceField(forms.IntegerField):
    """Names an Event."""

    widget = forms.HiddenInput

    def __init__(self, *, required: bool = True) -> None:
        super().__init__(required=required, min_value=1, max_value=LAST_SEQUENCE)
