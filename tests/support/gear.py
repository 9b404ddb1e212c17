"""Putting starter items into people's hands."""

from characters.models.d20 import Item
from rules.models.d20 import Equipment
from tests.support.content import starter


def give(table, member, name, **fields):
    table.director.do("hand_out", member=member, equipment=starter(Equipment, name), **fields)
    return Item.objects.latest("pk")


def fill(table, member, count):
    """That many made-up trinkets, without the log."""
    for number in range(count):
        values = {"name": f"Trinket {number}", "hands": 0}
        Item.objects.create(character=member.character, improvised=values)


def carried(table, member):
    return [each.name for each in table.sheet(member).inventory]


def wielded(table, member):
    return [each.name for each in table.sheet(member).inventory if each.item.wielded]


def scales(table, *members):
    return [table.sheet(member).character.scales for member in members]
