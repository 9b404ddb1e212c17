"""The boxes that name and describe a Character."""

from django import forms

from campaigns.engine.runner.fields import ProseField, WritingField
from campaigns.engine.runner.forms import CommandForm

DESCRIPTION = ("name", "pronouns", "look", "story")
_LONGEST_LOOK, _LONGEST_STORY = 2_000, 10_000


class NamingForm(CommandForm):
    name = forms.CharField(max_length=60)
    pronouns = forms.CharField(max_length=40, required=False)


class DescribingForm(NamingForm):
    look = ProseField(rows=2, max_length=_LONGEST_LOOK)
    story = ProseField(max_length=_LONGEST_STORY)


def in_markdown() -> dict[str, forms.Field]:
    """An NPC's boxes. A Lead's stay plain: its Player edits them, so they could keep no secret."""
    return {
        "look": WritingField(rows=2, max_length=_LONGEST_LOOK),
        "story": WritingField(for_players=False, max_length=_LONGEST_STORY),
    }
