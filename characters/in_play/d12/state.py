"""Three Phases' part of a table's state."""

from campaigns.engine.state import TableState, remembered_sheet
from campaigns.models import CastMember, Scene
from campaigns.models.d12 import ScenePhase
from characters.derived.d12.dossier import Dossier
from characters.derived.d12.sheet import CampaignNumbers, Sheet
from characters.models import ActiveCondition, Tally
from characters.models.d12 import D12Stats, KnownSkill, KnownTactic
from rules.resolvers.d12.terms import Phase


@remembered_sheet
def sheet_of(state: TableState, member: CastMember) -> Sheet:
    numbers = CampaignNumbers(state.campaign.unarmed_presence, state.campaign.harm_limit)
    return Sheet(_dossier(state, member), state.library, numbers)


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
