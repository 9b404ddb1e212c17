"""Which Tactics can be used outside Battle, and what they do there."""

from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d12.state import phase_of, sheet_of
from rules.models.d12 import Tactic
from rules.resolvers.d12 import moments
from rules.resolvers.d12.terms import Aim, Phase
from rules.resolvers.effects import Fired, Lasts
from rules.resolvers.effects.verbs.d12 import ApplyCondition, Heal, Remind, RemoveCondition

AIDS = (Heal, ApplyCondition, RemoveCondition, Remind)


def aid_effects(state: TableState, tactic: Tactic) -> list[Fired]:
    """Without what lasts until a next turn, since there are no turns."""
    fired = () if Aim(tactic.target).is_hostile else moments.on_use(state.library.source(tactic))
    return [e for e in fired if isinstance(e.change, AIDS) and e.lasts is not Lasts.NEXT_TURN]


def aids_of(state: TableState, member: CastMember) -> list[Tactic]:
    """The Tactics that they could use this way now."""
    if phase_of(state, state.scene_of(member)) is Phase.BATTLE or not member.in_play:
        return []
    return [tactic for tactic in sheet_of(state, member).tactics if aid_effects(state, tactic)]
