"""An effect that can never do anything is refused to its author, and kept where it is stored."""

import pytest

from rules.admin.categories import admin_url
from rules.files.importer import import_document
from rules.files.pack_json import read_json, write_json
from rules.models import Pack
from rules.models.d12 import Tactic
from rules.models.d20 import Skill
from tests.rules.admin.pages import errors, page_of, save
from tests.rules.authoring import row, stored
from tests.support.d12_content import evening

HAUL = stored(row("on_use", "move", way="pull", to="targets"))


@pytest.fixture
def made(dana):
    return evening(dana)


def tripping(made, when="on_use", **to):
    uuid = str(made.disadvantage.uuid)
    return stored(row(when, "apply_condition", condition=uuid, lasts="battle", **to))


def test_a_move_needs_somewhere_to_move_from(client, made):
    url, haul = admin_url(Tactic, "add"), {"name": "Haul", "target": "enemy", "effects": HAUL}
    assert [*errors(save(client, url, **haul))] == ["reach"]
    assert not errors(save(client, url, reach="linked", **haul))
    parts = {"attacks": {"Club": {"effects": HAUL}}}
    assert [*errors(save(client, page_of(made.ogre), **parts))] == ["attacks-0-reach"]


def test_so_does_a_pull_in_proscenium(client, pack):
    effects = stored(row("on_use", "move", way="pull", amount=1, to="targets"))
    url, haul = admin_url(Skill, "add"), {"name": "Haul", "target": "enemy", "effects": effects}
    assert [*errors(save(client, url, **haul))] == ["range"]
    assert not errors(save(client, url, range=2, **haul))
    follow = row("i_hit", "move", way="approach", amount=1, to="targets", if_reach="melee")
    trait = {"name": "Press", "kind": "trait", "sp_cost": 0, "effects": stored(follow)}
    assert [*errors(save(client, url, **trait))] == ["effects"]


def test_a_condition_that_touches_only_chance_is_not_for_npcs(client, made):
    url, trip = admin_url(Tactic, "add"), {"name": "Trip", "effects": tripping(made, to="targets")}
    assert [*errors(save(client, url, target="enemy", **trip))] == ["effects"]
    assert not errors(save(client, url, target="ally", **trip))
    parts = {"weaknesses": {"Bad Knee": {"effects": tripping(made, "exploited")}}}
    assert [*errors(save(client, page_of(made.ogre), **parts))] == ["weaknesses-0-effects"]


def test_one_that_is_stored_still_saves_exports_and_imports(client, dana, made):
    haul = made.pack.tactics.create(name="Haul", target="enemy", effects=HAUL)
    assert not errors(save(client, page_of(haul), cost=2))
    other = Pack.objects.create(name="Other", ruleset="d12", owner=dana)
    import_document(document=read_json(write_json(made.pack)), pack=other)
    assert other.tactics.filter(name="Haul").values_list("cost", "effects").get() == (2, HAUL)
