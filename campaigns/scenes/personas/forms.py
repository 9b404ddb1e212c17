from django import forms

from campaigns.engine.runner.fields import WritingField
from campaigns.engine.runner.forms import CommandForm

PERSONA = ("role", "want", "voice", "hidden_truth")


def _writing(label: str) -> WritingField:
    return WritingField(label=label, rows=2, for_players=False)


class PersonaForm(CommandForm):
    role = forms.CharField(
        max_length=120,
        required=False,
        widget=forms.TextInput({"placeholder": "In one line", "dir": "auto"}),
    )
    want = _writing("Want")
    voice = _writing("Voice")
    hidden_truth = _writing("Secret")
