from campaigns.models.d20 import Fight
from rules.models.d20 import Equipment, Skill
from tests.support.content import starter
from tests.support.history import highlights, in_order, shown, unfolded
from tests.support.table import words


def story(person, member):
    return person.reads(f"cast/{member.pk}/story/")


def test_the_xp_ledger_runs_from_the_start_to_the_sheets_figure(table, ash):
    parry = starter(Skill, "Parry")
    table.ana.do("plan_skill", member=ash, skill=parry)
    table.director.do("open_session")
    table.director.do("award_xp", members=ash, amount=4, reason="The heist")
    table.director.do("award_xp", members=ash, amount=9)
    table.director.do("undo")
    table.director.do("open_respite", members=ash)
    table.ana.do("unlock", member=ash, skill=parry)
    table.director.do("award_xp", members=ash, amount=-1)
    table.ana.do("plan_skill", member=ash, skill=starter(Skill, "Riposte"))
    assert (
        "To start with +12 12 Award · The heist Game session 1 +4 16 "
        "Parry Game session 1 −2 14 Correction Game session 1 −1 13 Baggage"
    ) in story(table.ben, ash)
    assert table.sheet(ash).xp.left == 13


def test_baggage_keeps_its_moment_once_described(table, ash):
    drop = table.director.do("damage", members=ash, amount=10, reason="a falling sandbag")
    (baggage,) = table.sheet(ash).dossier.baggage
    table.ana.do("describe_baggage", baggage=baggage, name="Looks up a lot")
    html = table.ben.html(f"cast/{ash.pk}/story/")
    ledger = html[html.index("<h2>Baggage") :]
    assert in_order(words(ledger), "Looks up a lot · Dropped by a falling sandbag", "is Dropped.")
    assert f"/history/{drop.sequence}/" in ledger
    assert in_order(words(html), "now carries Looks up a lot", "Ash is Dropped", "XP")


def test_an_item_says_how_it_came_to_its_holder_and_undo_takes_that_back(table, ash, bryn):
    table.director.do("hand_out", member=ash, equipment=starter(Equipment, "Sword"))
    item = table.sheet(ash).inventory[0].item
    table.director.do("offer_trade", member=ash, other=bryn, gives=item)
    while table.cards():
        table.director.do("agree_trade", card=table.card())
    assert in_order(story(table.ana, bryn), "Equipment Sword", "Ash gives Sword to Bryn.")
    table.director.do("undo")
    assert in_order(story(table.ana, ash), "Equipment Sword", "Ash receives Sword.")


def test_a_closed_npc_has_no_ledgers_for_players(table):
    npc = table.npc("Smuggler")
    table.director.do("hand_out", member=npc, equipment=starter(Equipment, "Smoke Pellets"))
    assert "Smoke Pellets" in story(table.director, npc)
    assert "Smoke Pellets" not in story(table.ana, npc)


def test_a_secret_theatrical_roll_is_a_highlight_only_once_revealed(table, ash):
    call = {"members": ash, "talent": "muscle", "challenge": "theatrical", "secret": "on"}
    table.director.do("open_session")
    table.director.do("call_roll", **call)
    roll = table.director.do("roll", card=table.card(), dice="20 1 1")
    assert "Theatrical Snag" in highlights(table.director.html("history/"))
    assert highlights(table.ben.html("history/")) == ""
    table.director.do("reveal", sequence=roll.sequence)
    for person in (table.director, table.ben):
        assert highlights(person.html("history/")).count("Theatrical Snag") == 1


def test_each_fight_is_summed_up_and_opens_round_by_round(table, ash):
    rat = table.npc("Rat")
    scene = table.director.do("start_scene", title="The Cellar", cast=[ash, rat]).scene
    for rounds in (3, 1):
        table.director.do("start_fight", scene=scene, leads_first="on")
        fight = Fight.objects.get()
        for turn in range(1, 2 * rounds - 1):
            table.director.do("end_turn", fight=fight, turn=turn)
        roll = table.ana.do("fate", dice="14")
        if rounds == 3:
            table.director.do("damage", members=rat, amount=99)
        table.director.do("end_fight", fight=fight)
    page = table.ben.html("history/")
    assert (
        "Stage Play in 3 rounds Leads against Rat. 1 roll. Rat is Out. "
        "Round 1 0 rolls Round 2 0 rolls Round 3 Rat is Out. 1 roll Stage Play in 1 round"
    ) in unfolded(page)
    assert unfolded(table.ben.html(f"history/{roll.sequence}/")).count("rolls Fate") == 1
    assert roll.sequence in shown(table.ben.html("history/", kind="fights"))
