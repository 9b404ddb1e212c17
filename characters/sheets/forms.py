"""The boxes that name and describe a Character."""

from django import forms

from campaigns.engine.runner.fields import ProseField
from campaigns.engine.runner.forms import CommandForm

DESCRIPTION = ("name", "pronouns", "look", "story")


class NamingForm(CommandForm):
    name = forms.CharField(max_length=60)
    pronouns = forms.CharField(max_length=40, required=False)


class DescribingForm(NamingForm):
    look = ProseField(rows=2, max_length=2_000)
    story = ProseField(max_length=10_000)
