from dataclasses import replace

import pytest

from campaigns.d20.rolls.basics import TONES
from campaigns.demo import evening_post
from campaigns.engine.lines import Throw, Tone
from campaigns.history.statistics.charts import BASE, TOP, faces_charts
from campaigns.history.statistics.counting import Count
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Prowess
from tests.campaigns.d12.test_words import borrowed_in
from tests.support.campaign_files import Seated
from tests.support.table import words

PAGE = "history/dice/"


def roll(table, member, dice, talent="charm", challenge="novice", **call):
    table.director.do("call_roll", members=member, talent=talent, challenge=challenge, **call)
    return table.director.do("roll", card=table.card(), dice=dice)


def shown(person, chart, **query):
    rows = person.get(PAGE, **query).context[chart].rows
    return {r.name: (r.count.successes, r.count.rolls, round(r.count.expected, 3)) for r in rows}


def faces(person, **query):
    charts = person.get(PAGE, **query).context["faces"]
    return [bar.face for chart in charts for bar in chart.bars for _ in range(bar.count)]


def test_faces_and_successes_are_counted_by_character_and_talent(table, ash, bryn):
    roll(table, ash, "6 17 11", "muscle")
    roll(table, ash, "4")
    roll(table, bryn, "17")
    table.director.do("fate", dice="20")
    assert faces(table.ana) == [4, 6, 11, 17, 17, 20]
    assert shown(table.ana, "characters") == {
        "Ash": (1, 2, 1.792),
        "Bryn": (1, 1, 0.8),
        "Everyone else": (1, 1, 0.5),
    }
    assert shown(table.ana, "talents", who=ash.pk) == {
        "Charm": (0, 1, 0.8),
        "Muscle": (1, 1, 0.992),
    }
    page = table.ana.reads(PAGE)
    assert "3 of 4 rolls succeeded, where the odds expected 3.1" in page
    assert "Talent Succeeded Expected Luck Charm 1 of 2 1.6 Too few rolls" in page
    assert "17 2 33.3%" in page


@pytest.mark.parametrize("challenge", Challenge)
@pytest.mark.parametrize("twist", [False, True])
def test_a_success_is_what_the_odds_count_as_one(challenge, twist):
    attempt, count = Attempt(Prowess.NOVICE, challenge, twist), Count()
    for face in range(1, 21):
        count.add(
            Throw((face,), tone=TONES[attempt.resolve((face,)).outcome], odds=str(attempt.odds))
        )
    assert count.successes == pytest.approx(count.expected)


def test_an_undone_roll_is_not_counted(table, ash):
    roll(table, ash, "4")
    roll(table, ash, "19")
    assert faces(table.ana) == [4, 19]
    table.director.do("undo")
    assert faces(table.ana) == faces(table.director) == [4]


def test_a_secret_roll_counts_for_those_who_saw_it_and_once_when_revealed(table, ash):
    event = roll(table, ash, "13", secret="on")
    table.ana.do("fate", dice="2", secret="on")
    assert [faces(each) for each in (table.director, table.ana, table.ben)] == [[2, 13], [2], []]
    assert "Nobody has rolled yet" in table.ben.reads(PAGE)
    table.director.do("reveal", sequence=event.sequence)
    assert [faces(each) for each in (table.director, table.ben)] == [[2, 13], [13]]


def test_players_learn_neither_an_npcs_name_nor_its_odds(table, ash):
    npc = table.npc("Morwen", alias="Pedlar")
    table.director.do("start_scene", title="Market", cast=[ash, npc])
    roll(table, npc, "12", "cunning")
    for query in ({}, {"who": npc.pk}):
        page = table.ana.html(PAGE, **query)
        assert [word for word in ("Morwen", "Pedlar", "Cunning") if word in page] == []
    assert (faces(table.ana), shown(table.ana, "characters")) == ([12], {})
    assert shown(table.director, "talents", who=npc.pk) == {"Cunning": (1, 1, 0.8)}


def test_a_tie_is_neither_won_nor_lost(table, ash, bryn):
    table.director.do("contest", first=ash, second=bryn, talent="charm")
    for dice in (("7", "7"), ("9", "3")):
        for member, face in zip((ash, bryn), dice, strict=True):
            table.director.do("roll_contest", card=table.card(), member=member, dice=face)
    assert faces(table.ana) == [3, 7, 7, 9]
    assert shown(table.ana, "characters") == {"Ash": (1, 1, 0.5), "Bryn": (0, 1, 0.5)}


def test_real_dice_can_be_told_from_the_sites(table, ash):
    roll(table, ash, "4")
    roll(table, ash, "", "muscle")
    assert [len(faces(table.ana, dice=d)) for d in ("real", "site", "", "?")] == [1, 3, 4, 4]
    assert len(faces(table.ana, who="x")) == 4


def test_three_phases_has_its_own_dice_and_words(db):
    table = Seated(evening_post.play().table_id)
    for person in (table.director, table.ana):
        page = person.html(PAGE)
        assert "Faces of the d12" in page
        assert "Successes by kind of roll" in words(page)
        assert ("d20" in words(page), borrowed_in(page)) == (False, [])


@pytest.mark.parametrize(("won", "luck"), [(39, "Unlucky"), (40, "As expected"), (61, "Lucky")])
def test_luck_is_two_standard_deviations(won, luck):
    count, toss = Count(), Throw((1,), tone=Tone.FAILURE, odds="1/2")
    for n in range(100):
        count.add(replace(toss, tone=Tone.SUCCESS) if n < won else toss)
    assert count.luck == luck


def test_bars_are_in_proportion():
    count = Count()
    count.add(Throw((1, 1, 1, 1, 6, 6), sides=6))
    (chart,) = faces_charts(count)
    full = BASE - TOP
    assert [bar.height for bar in chart.bars] == [full, 0, 0, 0, 0, full / 2]
    assert chart.fair_y == BASE - full / 4
