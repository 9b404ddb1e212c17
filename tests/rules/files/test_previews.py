"""A preview speaks as the cards do."""

import re

import pytest

from rules.cards import effect_names, entry_card
from rules.files.pack_json import write_json
from rules.links import Links
from rules.models import Pack
from rules.resolvers import effects
from tests.rules.files.importing import imported

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_every_added_effect_is_its_whole_sentence_and_no_code_word_shows(ruleset):
    starter = Pack.objects.get(is_starter=True, ruleset=ruleset)
    said = "\n".join(change.outline for change in imported(write_json(starter)).added)
    assert re.findall(r"[a-z]+_[a-z]+|\b(?:when|do|to): |[0-9a-f]{8}-", said) == []
    names = effect_names(starter)
    for entry in Links(starter):
        for owner in (entry, *entry.parts()):
            for field, holder in owner.effect_holders().items():
                for row in effects.load(getattr(owner, field), holder):
                    assert effects.sentence(row, names) in said


def test_a_changed_effect_shows_both_sentences(example):
    pack = imported(example).pack

    def sentence():
        return entry_card(pack.skills.get(name="Glare"), effect_names(pack)).effects[0]

    before = sentence()
    example["skills"][1]["effects"][0]["for"] = "rest"
    [change] = imported(example).changed
    [difference] = change.differences
    assert (difference.before, difference.after) == (before, sentence())
    assert sentence() in str(difference)
