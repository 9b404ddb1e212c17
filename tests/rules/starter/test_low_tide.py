"""What Low Tide, the starter Pack of Three Phases, promises."""

import pytest

from rules.checks import check_pack
from rules.files.pack_json import write_json
from rules.files.starters import FOLDER
from rules.links import Links
from rules.models import KINDS, Pack
from rules.resolvers.d12.terms import Aim, Reach, Spread
from rules.resolvers.effects import Lasts, To, triggers_for
from rules.resolvers.effects.terms import IN_MY_ZONE
from rules.resolvers.effects.verbs.d12 import SPANS as D12_SPANS
from rules.resolvers.effects.verbs.d12 import D12Holder, Move, Way


@pytest.fixture
def pack(db):
    return Pack.objects.get(name="Low Tide", is_starter=True, ruleset="d12")


def everything(pack):
    return [each for entry in Links(pack) for each in (entry, *entry.parts())]


def test_it_passes_the_checks_and_is_what_an_export_writes(pack):
    assert check_pack(pack) == []
    assert "the app's own content, not the book's" in pack.description
    assert write_json(pack) == (FOLDER / "low-tide.json").read_text(encoding="utf-8")


def test_counts(pack):
    assert [kind.objects.filter(pack=pack).count() for kind in KINDS["d12"]] == [5, 8, 16, 16, 8, 4]
    assert [each for each in everything(pack) if not each.description] == []


def test_every_npc_can_be_read_and_undone(pack):
    for npc in pack.npcs.all():
        profile = npc.profile
        assert npc.presence <= 12, npc
        assert len(profile.attacks) > 1, npc
        assert all(attack.tell for attack in profile.attacks), npc
        assert profile.weaknesses, npc
        assert all(profile.attack(each.provokes) for each in profile.weaknesses), npc


def test_ready_made_characters_take_all_that_they_may(pack):
    for each in pack.ready_made_characters.all():
        assert (bool(each.weapon), each.skills.count()) == (True, 3), each
        assert sorted(tactic.bonus for tactic in each.tactics.all()) == [False, False, True], each


def test_the_whole_vocabulary_is_used(pack):
    holders = [each for each in everything(pack) if each.effect_holders()]
    used = [row for each in holders for row in each.rows]
    assert {each.HOLDER for each in holders if each.rows} == set(D12Holder)
    assert {row.do.key for row in used} == set(D12Holder.verbs)
    assert {row.when for row in used} == {w for each in D12Holder for w in triggers_for(each)}
    assert {row.to for row in used} == {To.SELF, To.TARGETS, *IN_MY_ZONE}
    assert {row.lasts for row in used} == {Lasts.INSTANT, *D12_SPANS}
    assert {row.do.way for row in used if isinstance(row.do, Move)} == set(Way)
    attacks = [attack for npc in pack.npcs.all() for attack in npc.attacks.all()]
    assert {each.target for each in pack.tactics.all()} == set(Aim)
    assert {each.reach for each in pack.tactics.all()} == set(Reach)
    assert {each.target for each in attacks} == set(Spread)
