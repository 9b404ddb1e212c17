"""Three Phases' part of a table's state."""

from campaigns import models
from campaigns.models import CastMember, Consequence, Scene, ScenePhase
from campaigns.queries import Query
from campaigns.state import TableState, of_characters, of_open_scenes, of_table
from characters.d12.dossier import Dossier
from characters.d12.sheet import CampaignNumbers, Sheet
from characters.models import ActiveCondition, D12Stats, KnownSkill, KnownTactic, Recorded, Tally
from rules.resolvers.d12.terms import Phase

QUERIES: dict[type[Recorded], Query] = {
    ScenePhase: of_open_scenes(ScenePhase),
    Consequence: lambda table: Consequence.objects.filter(scene__campaign=table),
    models.Battle: of_table(models.Battle),
    models.Zone: lambda table: models.Zone.objects.filter(battle__campaign=table),
    models.ZoneLink: lambda table: models.ZoneLink.objects.filter(one__battle__campaign=table),
    models.Fighter: lambda table: models.Fighter.objects.filter(member__campaign=table),
    models.Discovery: lambda table: models.Discovery.objects.filter(member__campaign=table),
    **{model: of_characters(model) for model in (D12Stats, KnownSkill, KnownTactic)},
}


def sheet_of(state: TableState, member: CastMember) -> Sheet:
    """Good until the next change."""
    if member.character_id not in state.sheets:
        numbers = CampaignNumbers(state.campaign.unarmed_presence, state.campaign.harm_limit)
        state.sheets[member.character_id] = Sheet(_dossier(state, member), state.library, numbers)
    sheet: Sheet = state.sheets[member.character_id]
    return sheet


def _dossier(state: TableState, member: CastMember) -> Dossier:
    return Dossier(
        character=member.character,
        stats=state.rows_of(member, D12Stats)[0],
        skills=state.rows_of(member, KnownSkill),
        tactics=state.rows_of(member, KnownTactic),
        conditions=state.rows_of(member, ActiveCondition),
        tallies=state.rows_of(member, Tally),
    )


def phase_of(state: TableState, scene: Scene | None) -> Phase:
    """Outside any Scene it is Calm."""
    rows = (row for row in state.rows(ScenePhase) if scene and row.scene_id == scene.pk)
    return next((Phase(row.phase) for row in rows), Phase.CALM)
