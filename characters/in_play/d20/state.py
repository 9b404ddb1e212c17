"""Proscenium's part of a table's state."""

from campaigns.engine.state import TableState, remembered_sheet
from campaigns.models import CastMember
from campaigns.models.d20 import (
    Award,
    Downtime,
    Respite,
)
from characters.derived.d20.dossier import Dossier
from characters.derived.d20.sheet import Sheet
from characters.models import ActiveCondition, Tally
from characters.models.d20 import Baggage, Item, Prop, Tweak, Unlock


@remembered_sheet
def sheet_of(state: TableState, member: CastMember) -> Sheet:
    return Sheet(_dossier(state, member), state.library)


def _dossier(state: TableState, member: CastMember) -> Dossier:
    items = state.rows_of(member, Item)
    return Dossier(
        character=member.character,
        unlocks=state.rows_of(member, Unlock),
        items=items,
        tweaks=[tweak for item in items for tweak in tweaks_on(state, item)],
        props=state.rows_of(member, Prop),
        baggage=state.rows_of(member, Baggage),
        conditions=state.rows_of(member, ActiveCondition),
        tallies=state.rows_of(member, Tally),
        awarded=member.character.xp_awarded + sum(each.amount for each in awards_of(state, member)),
    )


def tweaks_on(state: TableState, item: Item) -> list[Tweak]:
    return state.under(item, Tweak, "item_id") if item.pk else []


def awards_of(state: TableState, member: CastMember) -> list[Award]:
    return [each for each in state.rows(Award) if each.reaches(member)] if member.is_lead else []


def respite_at(state: TableState) -> Respite | None:
    """The open Respite."""
    return next((respite for respite in state.rows(Respite) if not respite.closed), None)


def downtime_of(state: TableState, member: CastMember) -> Downtime | None:
    """Their part in the open Respite, if they are in one."""
    respite = respite_at(state)
    wanted = (respite and respite.pk, member.pk)
    rows = state.rows(Downtime)
    return next((row for row in rows if (row.respite_id, row.member_id) == wanted), None)
