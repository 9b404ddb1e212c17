"""An NPC's role, want, voice and secret."""

import pytest

from campaigns.models import Persona, PreparedScene, Scene
from tests.support.campaign_files import exported, imported
from tests.support.table import Table

WORDS = {"role": "Zrole", "want": "**Zwant**", "voice": "Zvoice", "hidden_truth": "Ztruth"}


def wants():
    return dict(Persona.objects.order_by("pk").values_list("character__name", "want"))


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_they_are_the_directors_alone_even_on_an_opened_sheet(db, ruleset):
    table = Table(ruleset=ruleset)
    npc = table.npc("Tallow", **WORDS)
    table.director.do("edit_character", member=npc, opened="on")
    table.ana.refused("describe_npc", 403, member=npc, role="Mine")
    for at in (table, imported(exported(table))):
        pk = at.member("Tallow").pk
        for page in (at.director.html(f"cast/{pk}/"), at.director.html("desk/open/", member=pk)):
            assert all(each in page for each in ("Zrole", ">Zwant</strong>", "Zvoice", "Ztruth"))
        assert "Zrole" in at.director.html("cast/")
        received = at.ana.receives() + at.ana.html("stream/", page="sheet", subject=pk)
        assert not any(each.strip("*") in received for each in WORDS.values())


def test_each_of_a_prepared_mob_gets_them_and_is_changed_alone_or_with_the_rest(table):
    director = table.director
    table.npc("Goblin 9", want="Elsewhere")
    director.do("prepare_scene", title="The Bridge")
    prepared = PreparedScene.objects.get()
    director.do("prepare_npc", prepared=prepared, name="Troll")
    director.do("prepare_npc", prepared=prepared, name="Goblin", count=2, role="Zrole", want="Gold")
    assert "Zrole" in director.html("prep/")
    _, first, second = (table.member(name) for name in wants())
    director.do("describe_npc", member=first, want="Out")
    assert list(wants().values()) == ["Elsewhere", "Out", "Gold"]
    director.do("describe_npc", member=second, voice="Shrill", whole_mob="on")
    voices = list(Persona.objects.order_by("pk").values_list("want", "voice"))
    assert voices == [("Elsewhere", ""), ("Out", "Shrill"), ("Gold", "Shrill")]


def test_a_lead_has_none(table):
    table.director.refused("describe_npc", 409, member=table.lead("Ash"), role="Hero")


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_newcomers_take_what_their_whole_mob_shares_unless_given_their_own(db, ruleset):
    table = Table(ruleset=ruleset)
    table.director.do("start_scene", title="The Bridge")

    def add(name, **more):
        table.director.do("add_npc", name=name, scene=Scene.objects.get(), **more)

    add("Goblin", count=2, role="Toll taker", want="Gold")
    table.director.do("describe_npc", member=table.member("Goblin 1"), hidden_truth="A spy")
    add("Goblin")
    add("Goblin", want="Out")
    add("Troll")
    words = Persona.objects.order_by("pk").values_list("role", "want", "hidden_truth")
    assert list(words)[2:] == [("Toll taker", "Gold", ""), ("", "Out", "")]
