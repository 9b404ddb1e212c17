"""What a Rest and a Respite do to one Character, before any effect adds to it."""

from characters.derived.conditions import end_period
from characters.derived.d20.sheet import Sheet
from characters.derived.writer import Writer
from characters.models.d20 import Prop, Unlock
from rules.resolvers.periods import Period

REST_HEALS = 5


def take_rest(writer: Writer, sheet: Sheet) -> None:
    """1 EP removes up to 5 Damage and restores all SP."""
    writer.update(sheet.character, ep_spent=min(sheet.ep.maximum, sheet.ep.used + 1))
    writer.lower(sheet.character, "damage", by=REST_HEALS)
    writer.reset(sheet.character, sp_spent=0)
    end_period(writer, sheet, Period.REST)


def picks(sheet: Sheet) -> list[Unlock]:
    """The unlocks that are paid for, and start to work when the Respite ends."""
    return [unlock for unlock in sheet.dossier.unlocks if unlock.stage == Unlock.Stage.PICKED]


def put_off_picks(writer: Writer, sheet: Sheet) -> int:
    """Turn picks into plans, for one who will not see the Respite end. Returns the XP refunded."""
    refund = 0
    for unlock in picks(sheet):
        refund += unlock.xp_paid
        writer.update(unlock, stage=Unlock.Stage.PLANNED, xp_paid=0)
    return refund


def barred_props(sheet: Sheet) -> list[Prop]:
    return [prop for prop in sheet.dossier.props if prop.state != Prop.State.KEPT]


def take_respite(writer: Writer, sheet: Sheet) -> None:
    """Stats count what is spent, so a maximum that a new Skill raises is full too."""
    for unlock in picks(sheet):
        writer.update(unlock, stage=Unlock.Stage.KNOWN)
    writer.reset(sheet.character, damage=0, sp_spent=0, ep_spent=0)
    for prop in barred_props(sheet):
        writer.update(prop, state=Prop.State.KEPT)
    end_period(writer, sheet, Period.RESPITE)
