"""Proscenium's part of a table's state."""

from django.db.models import Q, QuerySet

from campaigns.engine.queries import Query
from campaigns.engine.state import (
    TableState,
    characters_at,
    of_characters,
    of_open_scenes,
    of_table,
)
from campaigns.models import CastMember
from campaigns.models.d20 import (
    Award,
    Combatant,
    Complication,
    Downtime,
    Fight,
    Loot,
    Party,
    PreparedLoot,
    PropReach,
    Respite,
)
from characters.derived.d20.dossier import Dossier
from characters.derived.d20.sheet import Sheet
from characters.models import ActiveCondition, Recorded, Tally
from characters.models.d20 import Baggage, Item, Prop, Tweak, Unlock


def _items(table: int) -> QuerySet[Item]:
    lying = Loot.objects.filter(campaign=table).values("item")
    return Item.objects.filter(Q(character__in=characters_at(table)) | Q(pk__in=lying))


def _prepared_loot(table: int) -> QuerySet[PreparedLoot]:
    """Each brings its item, which no command for the table's own items can then reach."""
    return PreparedLoot.objects.filter(prepared__campaign=table).select_related("item")


QUERIES: dict[type[Recorded], Query] = {
    Award: of_table(Award),
    Respite: of_table(Respite, closed=False),
    Downtime: lambda table: Downtime.objects.filter(respite__campaign=table, respite__closed=False),
    Loot: lambda table: Loot.objects.filter(campaign=table).select_related("scene"),
    PreparedLoot: _prepared_loot,
    Fight: of_table(Fight),
    Party: lambda table: Party.objects.filter(fight__campaign=table),
    Combatant: lambda table: Combatant.objects.filter(member__campaign=table),
    Complication: of_table(Complication),
    PropReach: of_open_scenes(PropReach),
    Item: _items,
    Tweak: lambda table: Tweak.objects.filter(item__in=_items(table)),
    **{model: of_characters(model) for model in (Unlock, Prop, Baggage)},
}


def sheet_of(state: TableState, member: CastMember) -> Sheet:
    """Good until the next change."""
    if member.character_id not in state.sheets:
        state.sheets[member.character_id] = Sheet(_dossier(state, member), state.library)
    sheet: Sheet = state.sheets[member.character_id]
    return sheet


def _dossier(state: TableState, member: CastMember) -> Dossier:
    return Dossier(
        character=member.character,
        unlocks=state.rows_of(member, Unlock),
        items=state.rows_of(member, Item),
        tweaks=state.rows(Tweak),
        props=state.rows_of(member, Prop),
        baggage=state.rows_of(member, Baggage),
        conditions=state.rows_of(member, ActiveCondition),
        tallies=state.rows_of(member, Tally),
        awarded=member.character.xp_awarded + sum(each.amount for each in awards_of(state, member)),
    )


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
