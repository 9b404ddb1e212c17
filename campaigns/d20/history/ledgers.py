"""Where a Character's XP went, and how they came by their Baggage and Equipment."""

from dataclasses import replace
from itertools import accumulate

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import Ledger, LedgerEntry
from campaigns.engine.state import TableState
from campaigns.history.lives import notable_events
from campaigns.history.reading import tagged
from campaigns.models import CastMember
from characters.in_play.d20.marks import Mark
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Unlock
from rules.models.d20 import Skill


def ledgers(state: TableState, viewer: Viewer, member: CastMember) -> tuple[Ledger, ...]:
    sheet = sheet_of(state, member)
    baggage = tuple(
        LedgerEntry(each.name or "Not yet described", each.since, each.cause)
        for each in sheet.dossier.baggage
    )
    items = tuple(
        LedgerEntry(held.name, held.item.since, ", ".join(pair.tweak for pair in held.tweaks))
        for held in sheet.inventory
    )
    return (
        *([_xp(state, viewer, member)] if member.is_lead else ()),
        Ledger("Baggage", baggage, "None so far. Each Drop leaves one."),
        Ledger("Equipment", items, "Empty-handed. What they buy, win or find is listed here."),
    )


def _xp(state: TableState, viewer: Viewer, member: CastMember) -> Ledger:
    """The first entry is whatever no award explains, so the last balance matches the sheet."""
    sheet = sheet_of(state, member)
    awards = [
        LedgerEntry(
            "Award" if line.amount > 0 else "Correction", event.sequence, line.quote, line.amount
        )
        for event in notable_events(state, viewer, member, tagged([Mark.XP]))
        for line in event.lines
        if line.mark == Mark.XP and member.pk in line.about
    ]
    skills = {skill.pk: skill.name for skill in state.library.all(Skill)}
    unlocks = [
        LedgerEntry(skills[row.skill_id], row.since, amount=-row.xp_paid)
        for row in sheet.dossier.unlocks
        if row.stage != Unlock.Stage.PLANNED
    ]
    start = LedgerEntry(
        "To start with", amount=sheet.xp.maximum - sum(each.amount for each in awards)
    )
    entries = [start, *sorted(awards + unlocks, key=lambda entry: entry.since)]
    balances = accumulate(entry.amount for entry in entries)
    summed = (replace(each, balance=left) for each, left in zip(entries, balances, strict=True))
    return Ledger("XP", tuple(summed), counts=True)
