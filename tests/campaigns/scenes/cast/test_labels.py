"""No two in a Scene share a label, and a mob is one row."""

import random
import re
from contextlib import suppress

import pytest
from django.http import QueryDict

from campaigns.engine.mobs import MOB
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from tests.support.campaign_files import exported, imported
from tests.support.prep import Staged
from tests.support.table import words


@pytest.fixture(params=["d20", "d12"])
def t(db, request):
    return Staged(request.param)


def recast(t, *cast):
    return t.do("edit_scene", scene=t.scene, cast=[t.ash, *cast])


def true_names(t):
    return [each.character.name for each in t.state.cast_of(t.state.scenes[-1])]


def test_one_who_leaves_keeps_their_number_for_their_return(t):
    wolves = t.add("Wolf", count=3)
    recast(t, *wolves[:2])
    wolves += t.add("Wolf")
    recast(t, *wolves)
    assert t.in_sight() == ["Ash", "Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]


def test_even_in_a_campaign_that_has_moved(t):
    wolves = t.add("Wolf", count=3)
    recast(t, *wolves[:2])
    copy = imported(exported(t))
    copy.director.do("add_npc", name="Wolf", scene=copy.campaign.events.latest("pk").scene)
    assert copy.member("Wolf 4")


def test_one_who_left_unseen_holds_no_number(t):
    t.add("Wolf", count=2, hidden="on")
    recast(t)
    t.add("Wolf")
    assert t.in_sight() == ["Ash", "Wolf"]


def test_a_namesake_from_another_scene_takes_the_next_number_and_players_are_told(t):
    old = t.add("Wolf", count=2)
    t.scene = t.new_scene("The wood", t.ash)
    event = recast(t, old[0], *t.add("Wolf", count=2))
    assert t.in_sight() == ["Ash", "Wolf 3", "Wolf 1", "Wolf 2"]
    assert "Wolf 1" in [line["who"] for line in event.facts]


def test_a_hidden_namesake_gives_way_in_silence(t):
    (known,) = t.add("Wolf")
    t.scene = t.new_scene("The wood", t.ash)
    event = recast(t, known, *t.add("Wolf", hidden="on"))
    assert (t.in_sight(), true_names(t)) == (["Ash", "Wolf"], ["Ash", "Wolf", "Wolf 2"])
    assert len(event.facts) == 1


def test_a_lead_keeps_their_name_before_an_npc(t):
    t.add("ash"), t.add("Bryn")
    t.new_lead("Bryn", t.ben)
    assert t.in_sight() == ["Ash", "ash 2", "Bryn 2", "Bryn"]


def test_two_leads_are_told_apart(t):
    t.new_lead("Ash", t.ben)
    assert t.in_sight() == ["Ash", "Ash 2"]


def test_a_lead_cannot_be_renamed_after_someone_in_sight(t):
    t.add("Duke"), t.add("Spy", hidden="on")
    assert "duke" in t.ana.refused("edit_character", member=t.ash, name="duke")
    t.ana.do("edit_character", member=t.ash, name="Spy")


@pytest.mark.parametrize("name", ["Mordaunt", "Agent 47"])
@pytest.mark.parametrize("secrecy", [{"hidden": "on"}, {"alias": "Pedlar"}])
def test_a_player_cannot_change_a_secret_name_by_taking_it(t, name, secrecy):
    t.add(name, **secrecy)
    for each in (name, "Ash"):
        t.ana.do("edit_character", member=t.ash, name=each)
        assert true_names(t) == [each, name]


@pytest.mark.parametrize("secrecy", [{"hidden": "on"}, {"alias": "Pedlar"}])
def test_a_secret_name_gives_way_to_a_lead_when_it_is_shown(t, secrecy):
    (spy,) = t.add("Spy", **secrecy)
    t.ana.do("edit_character", member=t.ash, name="Spy")
    t.do("edit_character", member=spy, **dict.fromkeys(secrecy, ""))
    assert t.in_sight() == ["Spy", "Spy 2"]


@pytest.mark.parametrize("seed", range(3))
def test_labels_stay_apart_whoever_comes_goes_or_is_renamed(t, seed):
    luck, names = random.Random(seed), ["Wolf", "wolf", "Wolf 2", "Ash", "Bryn"]
    t.new_lead("Bryn", t.ben)
    for _ in range(60):
        state = t.state
        scene, member = luck.choice(state.scenes).pk, luck.choice(state.members).pk
        some = ",".join(str(each.pk) for each in state.members if luck.random() < 0.5)
        name, alias, on = luck.choice(names), luck.choice(["", *names]), luck.choice(["", "on"])
        newcomers = {"name": name, "count": luck.randint(1, 2), "hidden": on}
        command, fields = luck.choice(
            [
                ("add_npc", {**newcomers, "scene": scene, "alias": alias}),
                ("add_npc", newcomers),
                ("edit_scene", {"scene": scene, "cast": some}),
                ("start_scene", {"title": "On", "cast": some}),
                ("edit_character", {"member": member, "name": name}),
                ("edit_character", {"member": member, "alias": alias}),
                ("edit_character", {"member": member, "hidden": on}),
            ]
        )
        data = QueryDict(mutable=True)
        data.update({field: str(value) for field, value in fields.items()} | {"overrule": "on"})
        with suppress(Refusal):
            run(COMMANDS.at(t.campaign)[command], t.director.seat, data)
        state = t.state
        for cast in map(state.cast_of, state.scenes):
            shown = [each.shown_name.lower() for each in cast if not each.hidden]
            true = [each.character.name.lower() for each in cast if not each.is_lead]
            assert (len(set(shown)), len(set(true))) == (len(shown), len(true)), (command, fields)


def unfolded(html):
    """What can be read before any mob is opened."""
    return words(re.sub(r'<div class="mob-members">.*?</details>', "", html, flags=re.S))


def stage(person):
    html = person.html()
    return html[html.index('id="panel-scenes"') : html.index('id="panel-cards"')]


def test_fifty_come_at_once_and_are_one_row_with_each_inside(t):
    t.director.refused("add_npc", name="Wolf", count=51, scene=t.scene)
    wolves = t.add("Wolf", count=50)
    t.add("Troll")
    pages = [stage(t.ana)]
    t.start_a_fight()
    pages += [stage(t.ana), stage(t.director)]
    for html in pages:
        assert "Wolf ×50" in unfolded(html)
        assert "Troll" in unfolded(html)
        assert not re.search(r"Wolf \d", unfolded(html))
        assert all(re.search(rf'(member=|cast/){each.pk}["/]', html) for each in wolves)


def test_a_mob_is_one_row_in_prep(t):
    road = t.prepare_scene("The road")
    t.do("prepare_npc", prepared=road, name="Wolf", count=50)
    t.put_in(t.prepare_fight(prepared=road), name="Rat", count=50)
    page = unfolded(t.director.html("prep/"))
    assert "Wolf ×50" in page
    assert "Rat ×50" in page
    assert not re.search(r"(Wolf|Rat) \d", page)


def test_the_hidden_do_not_make_a_mob_for_players(t):
    t.add("Wolf", count=MOB - 1), t.add("Wolf", count=3, hidden="on")
    assert "Wolf ×" not in stage(t.ana)
    assert f"Wolf ×{MOB + 2}" in unfolded(stage(t.director))


def test_one_who_is_far_from_a_mob_has_one_line_for_it(db):
    t = Staged("d20")
    wolves = t.add("Wolf", count=12)
    t.start_a_fight()
    for wolf in wolves[1:]:
        t.do("place", member=wolf, other=t.ash, distance="distant")
    gaps = re.findall(r'<p class="between">.*?</p>', t.ana.html("menu/stage/", member=t.ash.pk))
    assert [words(gap) for gap in gaps if "Ash" in gap] == ["Ash Distant Wolf ×11"]
