"""A new Character's first Equipment, taken in hand as its owner would."""

from characters.derived.d20.sheet import Sheet
from characters.derived.d20.sources import Carried
from characters.derived.writer import Writer


def wield_sensibly(writer: Writer, sheet: Sheet) -> None:
    """The best weapon first, then shields and the like, then a second weapon, while hands last."""

    def merit(each: Carried) -> tuple[int, int]:
        weapon = each.entry.weapon
        return (sheet.talents[weapon.affinity].value, weapon.damage) if weapon else (0, 0)

    held = sorted((each for each in sheet.inventory if each.entry.hands), key=merit, reverse=True)
    weapons = [each for each in held if each.entry.weapon]
    others = [each for each in held if not each.entry.weapon]
    free = sheet.hands.maximum
    for each in (*weapons[:1], *others, *weapons[1:]):
        fits = each.entry.hands <= free
        free -= each.entry.hands if fits else 0
        writer.update(each.item, wielded=fits)
