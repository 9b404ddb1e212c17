import json

import pytest

from rules.library import Library
from rules.models.d12 import Npc, ReadyMadeCharacter, Tactic
from rules.models.d20 import Skill
from rules.resolvers.d12 import moments, split_attack
from rules.resolvers.d12.attacks import attack_total
from rules.resolvers.d12.figures import presence
from rules.resolvers.d12.npcs import PLAIN_ATTACK, Profile
from rules.resolvers.effects import dump, load
from rules.typed_json import from_json, to_json
from tests.support.d12_content import evening


@pytest.fixture
def made(db):
    return evening()


@pytest.fixture
def library(made):
    return Library([made.pack], {made.pack.pk})


def test_a_lunge_makes_an_attack_of_seven(made, library, django_assert_num_queries):
    with django_assert_num_queries(0):
        ines = library.get(ReadyMadeCharacter, made.ines.pk)
        sources = [library.source(each) for each in (ines.weapon, *ines.skills.all())]
        [fired] = moments.on_use(library.source(library.get(Tactic, made.lunge.pk)))
    left = fired.change.source
    assert load(dump(left.rows), left.holder) == left.rows
    mine = presence(ines.weapon.presence, ines.weapon.name, [*sources, left]).value
    assert (mine, split_attack(attack_total(mine, [*sources, left]).value, 2)) == (5, [4, 3])
    assert library.all(Skill) == []


def test_the_knee_costs_two_presence_once_and_provokes_the_sweep(made, library):
    copied = json.loads(json.dumps(to_json(library.get(Npc, made.ogre.pk).profile)))
    ogre = from_json(Profile, copied)
    assert ogre == made.ogre.profile
    knee = ogre.weakness("Bad Knee")
    [fired] = moments.on_exploited(ogre.source(knee))
    assert (fired.to, fired.lasts) == ("self", "battle")
    assert presence(ogre.presence, "Base", [fired.change.source] * 2).value == 7
    assert ogre.attack(knee.provokes).shares(7, [], 2) == [4, 4]
    assert PLAIN_ATTACK.shares(7, [], 2) == [4, 3]


def test_only_foil_prevents(library):
    found = [each.name for each in library.all(Tactic) if moments.prevents(library.source(each))]
    assert found == ["Foil"]


def test_an_npcs_card_has_its_attacks_and_weaknesses(made, library):
    *_, knee = parts = library.card(made.ogre).parts
    assert [each.name for each in parts] == ["Club", "Sweep", "Bad Knee"]
    assert knee.effects == ("When this Weakness is exploited, I have −2 Presence for the Battle.",)
