"""One evening of Three Phases, from three seats, with every die typed in."""

from campaigns.models.d12 import Consequence
from tests.support.battles import board, chance, start, where
from tests.support.d12_table import D12Table
from tests.support.history import in_order, unfolded
from tests.support.table import told


def said(event):
    return " ".join(" ".join((line.summary, *line.details)) for line in told(event))


def calm(table):
    table.ana.do("call_task", members=table.ines)
    herbalist = table.content.herbalist.key
    event = table.ana.do("try_task", card=table.card(), help=herbalist, narration="Yarrow, here.")
    (line,) = told(event)
    assert (line.summary, line.throws) == ("Ines succeeds with Herbalist", ())
    assert "Yarrow, here." in table.ben.reads()

    table.ben.do("call_task", members=table.oru)
    (line,) = told(table.ben.do("try_task", card=table.cards()[-1], dice="5"))
    assert line.throws[0].verdict == "Failure"


def tension(table):
    table.gm.do("begin_tension", scene=table.scene, consequences="the alarm is raised", target=9)
    for person in (table.gm, table.ana, table.ben):
        assert "the alarm is raised" in person.html().split('id="panel-consequences"')[1][:900]
    table.ben.do("call_task", members=table.oru, target=9)
    climber = table.content.climber.key
    (line,) = told(table.ben.do("try_task", card=table.card(), help=climber, dice="4 10"))
    (throw,) = line.throws
    assert (throw.faces[throw.kept_at], throw.verdict) == (10, "Success")
    table.gm.do("settle_consequence", consequence=Consequence.objects.get(), outcome="averted")
    assert not Consequence.objects.exists()


def first_round(table):
    gm, ana, ben, ines, oru, ogre = (
        getattr(table, name) for name in ("gm", "ana", "ben", "ines", "oru", "ogre")
    )
    assert "Bad Knee" not in ana.receives()
    ana.do("roll_chance", member=ines, dice="3 4")
    ana.do("move", members=ines, zone=table.bridge)
    ana.do("use_tactic", member=ines, tactic=table.content.size_up, target=ogre)
    assert "Ogre has a Weakness: Bad Knee" in ben.reads()
    ana.do("use_tactic", member=ines, tactic=table.content.lunge)
    assert chance(table, ines) == 1
    assert "Attack 7 splits 4/3." in said(ana.do("attack", member=ines))
    assert all(table.sheet(hound).down for hound in table.hounds)

    ben.do("roll_chance", member=oru, dice="1 3")
    ben.do("move", members=oru, zone=table.bridge)
    (rope,) = told(ben.do("battle_task", member=oru, aim=6, reason="rigs a rope", dice="8"))
    assert (rope.throws[0].needs, rope.throws[0].verdict) == ("needs 6", "Success")
    gm.do("give_edge", members=oru, edge="advantage")
    assert "Round 1: the NPCs' turn" in said(ben.do("attack", member=oru))

    gm.do("move", members=ogre, zone=table.bridge)
    gm.do("npc_attack", members=ogre, attack="Club", target=ines)
    assert (where(table, ogre), table.sheet(ines).harm, table.cards()) == ("Bridge", 3, [])


def second_round(table):
    gm, ana, ben, ines, oru, ogre = (
        getattr(table, name) for name in ("gm", "ana", "ben", "ines", "oru", "ogre")
    )
    assert board(table).battle.round == 2
    ana.do("roll_chance", member=ines, dice="1 2")
    (knee,) = told(ana.do("battle_task", member=ines, aim=f"{ogre.pk}:Bad Knee", dice="10"))
    assert (knee.throws[0].needs, knee.throws[0].verdict) == ("needs 9", "Success")
    gm.do("confirm_exploit", card=table.card())
    assert table.sheet(ogre).presence.value == 7
    assert board(table).fighter(ogre).provoked == ["Sweep"]
    assert "Attack 5." in said(ana.do("attack", member=ines))
    ben.do("roll_chance", member=oru, dice="2 4 5")
    assert chance(table, oru) == 11
    assert "Attack 3." in said(ben.do("attack", member=oru))
    assert table.sheet(ogre).harm == 8

    gm.do("npc_attack", members=ogre, attack="Sweep")
    assert "Ogre winds up It drops one shoulder." in ben.reads()
    foil = table.content.foil
    ben.do("guess_attack", card=table.card(), member=oru, tactic=foil, guess="a low sweep")
    assert chance(table, oru) == 6
    assert "Sweep" not in ben.receives()
    assert "only you see it Sweep Oru's guess a low sweep" in gm.reads()
    gm.do("judge_guess", card=table.card(), member=oru, right="on")
    assert (table.sheet(ines).harm, table.sheet(oru).harm) == (3, 0)
    assert "Oru prevents Ogre's Sweep" in ana.reads()


def third_round(table):
    gm, ana, ben, ines, oru = table.gm, table.ana, table.ben, table.ines, table.oru
    assert board(table).battle.round == 3
    ana.do("roll_chance", member=ines, dice="2 4")
    ana.do("use_tactic", member=ines, tactic=table.content.lunge)
    ana.do("attack", member=ines)
    assert table.sheet(table.ogre).harm == 15
    assert "2 dice" in ben.refused("roll_chance", member=oru, dice="2 4 5")
    ben.do("roll_chance", member=oru, dice="2 4")
    assert "Ogre is Out" in said(ben.do("attack", member=oru))

    assert "End the Battle" in gm.reads()
    assert "The Battle ends in round 3" in said(gm.do("begin_calm", scene=table.scene, clear="on"))
    assert (board(table), table.sheet(ines).harm) == (None, 0)
    assert table.sheet(table.ogre).presence.value == 9


def test_the_whole_evening(db):
    table = D12Table()
    assert [table.sheet(each).presence.value for each in (table.ines, table.oru)] == [5, 3]
    calm(table)
    tension(table)
    start(table)
    first_round(table)
    second_round(table)
    third_round(table)
    history = table.ben.reads("history/")
    assert "Ines exploits Ogre's Bad Knee" in history
    assert "It will answer" not in history
    assert in_order(unfolded(table.ben.html("history/")), "Battle in 3 rounds", "Ogre is Out.")
