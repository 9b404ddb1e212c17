import pytest

from campaigns.models.d12 import Consequence
from tests.support.table import told


def task_card(table):
    (card,) = [card for card in table.cards() if card.kind == "task"]
    return card


def tense(table, **fields):
    fields = {"consequences": "The alarm is raised", "target": 9, **fields}
    return table.gm.do("begin_tension", scene=table.scene, **fields)


@pytest.mark.parametrize(("die", "verdict"), [(5, "Failure"), (6, "Success")])
def test_calm_is_a_d12_against_6(table, die, verdict):
    table.ben.do("call_task", members=table.oru)
    assert "58.3% needs 6" in table.ben.reads()
    (line,) = told(table.ben.do("try_task", card=task_card(table), dice=die))
    (throw,) = line.throws
    assert (throw.faces, throw.typed, throw.verdict, throw.odds) == ((die,), True, verdict, "7/12")
    assert line.about == (table.oru.pk,)


@pytest.mark.parametrize("help", ["herbalist", "lunge"])
def test_in_calm_a_skill_or_tactic_is_narrated_and_not_rolled(table, help):
    entry = getattr(table.content, help)
    table.ana.do("call_task", members=table.ines)
    card = task_card(table)
    assert "no roll" in table.ana.refused("try_task", card=card, help=entry.key, dice="4")
    (line,) = told(table.ana.do("try_task", card=card, help=entry.key, narration="<b>Willow</b>"))
    assert (line.summary, line.throws) == (f"Ines succeeds with {entry.name}", ())
    assert "&lt;b&gt;Willow" in table.ben.html()


def test_the_phase_decides_the_target(table):
    assert "target is 6" in table.gm.refused("call_task", members=table.oru, target=9)
    tense(table)
    assert "needs a target" in table.gm.refused("call_task", members=table.oru)
    assert "3, 6, 9 or 12" in table.gm.refused("call_task", members=table.oru, target=7)


@pytest.mark.parametrize(
    ("add", "odds", "verdict"), [("", "55.6%", "Failure"), ("on", "80.6%", "Success")]
)
def test_help_in_tension_is_2d12_under_the_reading_on_the_card(table, add, odds, verdict):
    table.gm.do("house_rules", add_2d12=add)
    tense(table)
    table.gm.do("call_task", members=table.oru, target=9)
    table.gm.do("house_rules", add_2d12="" if add else "on")
    assert f"33.3% needs 9 If one helps: {odds}" in table.ben.reads()
    event = table.ben.do(
        "try_task", card=task_card(table), help=table.content.climber.key, dice="4 8"
    )
    (throw,) = told(event)[0].throws
    assert (throw.verdict, throw.summed) == (verdict, bool(add))


@pytest.mark.parametrize("dice", ["0", "13", "4 10", "x"])
def test_bad_real_dice_cost_nothing(table, dice):
    table.ben.do("call_task", members=table.oru)
    assert table.ben.refused("try_task", card=task_card(table), dice=dice)


def test_only_their_own_skills_help_and_only_their_own_card_is_theirs(table):
    table.ana.refused("call_task", members=table.oru)
    table.ben.refused("call_task", 403, members=table.oru, secret="on")
    table.gm.do("call_task", members=table.oru)
    card = task_card(table)
    table.ana.refused("try_task", 403, card=card)
    assert "can help Oru" in table.ben.refused("try_task", card=card, help=table.content.lunge.key)
    table.ben.do("try_task", card=card)
    table.ben.refused("try_task", 409, card=card)


def test_a_vetoed_task_is_tried_again_unhelped(table):
    climber = table.content.climber.key
    table.ben.do("call_task", members=table.oru)
    table.ben.do("try_task", card=task_card(table), help=climber)
    assert "Oru had help from Climber" in table.gm.reads()
    table.gm.do("veto_help", card=table.card())
    assert "If one helps" not in table.ben.reads()
    table.ben.refused("try_task", card=table.card(), help=climber)
    assert told(table.ben.do("try_task", card=table.card(), dice="3"))[0].throws[0].faces == (3,)


def test_a_claim_stands_once_the_phase_changes(table):
    table.ben.do("call_task", members=table.oru)
    table.ben.do("try_task", card=task_card(table), help=table.content.climber.key)
    tense(table)
    assert table.cards() == []


def test_a_secret_task_reaches_no_player_until_it_is_revealed(table):
    table.gm.do("call_task", members=table.oru, reason="Notice the tripwire", secret="on")
    event = table.gm.do("try_task", card=task_card(table), dice="2")
    assert "tripwire" not in table.ben.receives()
    table.gm.do("reveal", sequence=event.sequence)
    assert "tripwire" in table.ben.reads()


def test_someone_who_is_out_tries_nothing(table):
    table.gm.do("harm", members=table.oru, amount=12)
    assert "Oru is Out" in table.ben.refused("call_task", members=table.oru)


def test_a_consequence_is_pinned_everywhere_and_outlasts_its_scene(table):
    tense(table)
    pinned, pages = "At stake The alarm is raised target 9", ["", "screen/", "cast/", "history/"]
    assert all(pinned in table.ben.reads(page) for page in pages)
    assert "Try to avert it" in table.ben.reads()
    assert "Averted" not in table.gm.reads("screen/")
    table.gm.do("end_scene", scene=table.scene)
    assert pinned in table.ben.reads()
    assert "Try to avert it" not in table.ben.reads()


@pytest.mark.parametrize("outcome", ["averted", "suffered"])
def test_marking_a_consequence_is_a_moment_to_remember(table, outcome):
    tense(table)
    marked = {"consequence": Consequence.objects.get(), "outcome": outcome}
    (line,) = told(table.gm.do("settle_consequence", **marked))
    assert (line.mark, line.about) == (outcome, (table.ines.pk, table.oru.pk))
    assert "At stake" not in table.ben.reads()
    table.gm.refused("settle_consequence", 409, **marked)


def test_consequences_are_declared_a_line_each_and_can_be_changed(table):
    assert "declare a consequence" in table.gm.refused("begin_tension", scene=table.scene)
    assert "200" in table.gm.refused("begin_tension", scene=table.scene, consequences="x" * 201)
    tense(table, consequences="Fire\r\n\r\nFlood\nFire", target="")
    assert "Declare a consequence" in table.gm.reads()
    fire, flood = Consequence.objects.order_by("pk")
    table.gm.do("edit_consequence", consequence=fire, target=12)
    table.gm.do("edit_consequence", consequence=flood, unpin="on")
    assert list(Consequence.objects.values_list("text", "target")) == [("Fire", 12)]


@pytest.mark.parametrize(("clear", "left"), [("on", 0), ("", 5)])
def test_returning_to_calm_offers_to_clear_harm(table, clear, left):
    (hound,) = table.bring_on(table.content.hound)
    tense(table)
    table.gm.do("harm", members=[table.ines, hound], amount=5)
    assert "Harm is still on Ines." in table.gm.reads("do/begin_calm/", scene=table.scene.pk)
    table.gm.do("begin_calm", scene=table.scene, clear=clear)
    assert (table.sheet(table.ines).harm, table.sheet(hound).down) == (left, True)
    table.gm.refused("begin_calm", 409, scene=table.scene)


def test_a_players_second_tap_deals_no_second_card(table):
    table.gm.do("call_task", members=table.ines, secret="on")
    table.ana.do("call_task", members=table.ines)
    assert "already has" in table.ana.refused("call_task", 409, members=table.ines)
    table.ana.do("call_task", members=table.ines, reason="Something else")
    assert len(table.cards()) == 3


def test_the_house_rules_give_the_odds_of_both_readings(table):
    assert "odds of 55.6%. On, 80.6%." in table.gm.reads("do/house_rules/")
