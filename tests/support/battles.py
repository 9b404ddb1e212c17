"""The evening's Battle, ready for a test to play."""

from campaigns.d12.zones.board import Board
from campaigns.engine.state import TableState
from campaigns.models.d12 import Zone


def board(table):
    return Board.in_scene(TableState(table.campaign), table.scene)


def zone(table, name):
    return Zone.objects.get(battle__campaign_id=table.id, name=name)


def where(table, member):
    return board(table).zone_of(member).name


def chance(table, member):
    return board(table).fighter(member).chance


def end_turn(table, **fields):
    """Whatever it skips."""
    battle = board(table).battle
    return table.gm.do("end_turn", battle=battle, turn=battle.turn, **{"overrule": "on"} | fields)


def start(table, **fields):
    """Yard – Bridge – Tower: Ines and Oru, two Hounds, and the Ogre."""
    table.gm.do("start_battle", scene=table.scene, zones="Yard, Bridge, Tower", **fields)
    table.yard, table.bridge, table.tower = (zone(table, n) for n in ("Yard", "Bridge", "Tower"))
    table.gm.do("muster", zone=table.bridge, template=table.content.hound, count=2)
    table.gm.do("muster", zone=table.tower, template=table.content.ogre)
    table.hounds = [table.member("Hound 1"), table.member("Hound 2")]
    table.ogre = table.member("Ogre")
    return table


def close_in(table):
    """Ines and Oru stand in the Tower with the Ogre, and have not acted."""
    table.gm.do("place", zone=table.tower, members=[table.ines, table.oru])
