"""Items changing hands, and what a Character has room and hands for."""

from collections.abc import Collection
from dataclasses import replace

from characters.derived.d20.sheet import Sheet, Stat
from characters.derived.d20.sources import Carried
from characters.derived.writer import Writer
from characters.models import Character
from characters.models.d20 import Item

STOWED = {"wielded": False, "wielded_anyway": False}


def hand_over(writer: Writer, item: Item, to: Character | None, *, for_sale: bool = False) -> None:
    """It arrives stowed, with its wear and its Tweaks. To nobody, it becomes loot."""
    writer.update(item, character=to, for_sale=for_sale, **STOWED)


def pay(writer: Writer, payer: Character, payee: Character | None, scales: int) -> None:
    writer.update(payer, scales=payer.scales - scales)
    if payee:
        writer.update(payee, scales=payee.scales + scales)


def slots_after(
    sheet: Sheet, *, gaining: Collection[Carried] = (), losing: Collection[Item] = ()
) -> Stat:
    """Worked out on a whole sheet, since an item may bring slots of its own or take them away."""
    kept = [item for item in sheet.dossier.items if item not in losing]
    arriving = [
        Item(
            pk=item.pk,
            equipment_id=item.equipment_id,
            improvised=item.improvised,
            broken=item.broken,
            uses_spent=item.uses_spent,
        )
        for item in (each.item for each in gaining)
    ]
    tweaks = dict.fromkeys([*sheet.dossier.tweaks, *(t for each in gaining for t in each.tweaks)])
    dossier = replace(sheet.dossier, items=kept + arriving, tweaks=list(tweaks))
    return Sheet(dossier, sheet.library).slots


def in_the_way(sheet: Sheet, held: Carried) -> list[Carried]:
    """What must be stowed to wield this: a weapon gives way to a weapon before a shield does."""
    lacking = held.entry.hands - (sheet.hands.maximum - sheet.hands.used)

    def reluctance(other: Carried) -> tuple[bool, bool, bool]:
        unlike = bool(other.entry.damage) != bool(held.entry.damage)
        return other.entry.hands < lacking, not other.item.broken, unlike

    stowed = []
    for other in sorted((each for each in sheet.inventory if each.item.wielded), key=reluctance):
        if lacking > 0 and other.entry.hands:
            stowed.append(other)
            lacking -= other.entry.hands
    return stowed
