import json
from html import unescape
from uuid import uuid4

import pytest
from django import forms

from rules.effect_editor import EffectsField, Referable
from rules.resolvers.effects import FieldKind
from rules.resolvers.effects.verbs.d20 import D20Holder
from tests.rules.authoring import row, stored

DAZED = str(uuid4())


class Form(forms.Form):
    effects = EffectsField(
        holder=D20Holder.BAGGAGE, references=[Referable(FieldKind.CONDITION, DAZED, "Dazed")]
    )


def posted(*rows):
    return Form({"effects": json.dumps(stored(*rows))})


def dazing(uuid):
    return row("dropped", "apply_condition", condition=uuid, lasts="scene")


def test_it_cleans_to_the_stored_form():
    form = posted(row("always", "dice", amount=1, if_talent=""), dazing(DAZED))
    assert form.is_valid()
    assert form.cleaned_data["effects"] == stored(row("always", "dice", amount=1), dazing(DAZED))


def test_nothing_posted_is_no_rows():
    form = Form({})
    assert form.is_valid()
    assert form.cleaned_data["effects"] == stored()
    assert not form.has_changed()


def test_every_faulty_row_is_named_with_its_part_and_comes_back_as_typed():
    form = posted(row("always", "dice", amount=7), dazing(DAZED), row("rest", "remind"))
    assert form.errors["effects"] == [
        "Effect 1, “Dice”: must be a whole number from -2 to 2, not “7”.",
        "Effect 3, “Reminder”: needs a value.",
    ]
    assert form.data["effects"] in unescape(str(form["effects"]))


def test_a_row_names_only_what_is_offered():
    errors = posted(dazing(str(uuid4()))).errors["effects"]
    assert errors == ["Effect 1, “Condition”: choose one from the list."]


@pytest.mark.parametrize(
    "text", ["{", "[]", "3", "null", '{"version": 1, "rows": [3]}', "[" * 5000]
)
def test_garbage_is_an_error(text):
    assert Form({"effects": text}).errors["effects"]


def test_each_form_has_its_own_references():
    Form().fields["effects"].references = ()
    assert posted(dazing(DAZED)).is_valid()


def test_the_sentence_needs_no_account(client, db):
    query = {"holder": "baggage", "row": json.dumps(dazing(DAZED)), "name": "Dazed"}
    assert client.get("/effects/sentence/", query).json() == {
        "sentence": "When I am Dropped, I gain Dazed for the Scene."
    }
    assert client.get("/effects/sentence/", query | {"holder": "action"}).json() == {
        "fault": "“When”: an Action cannot act “When I am Dropped”.",
        "part": "when",
    }
    assert client.get("/effects/vocabulary/", {"holder": "cue"}).json()["most_rows"] == 20
    assert client.get("/effects/vocabulary/", {"holder": "hat"}).status_code == 404
