"""Who has already reached for a Prop in this Scene."""

from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import PropReach


def reaches_by(state: TableState, member: CastMember) -> list[PropReach]:
    """The reaches in this Lead's Scene. The limit is the Player's, so their Leads share it."""
    scene = state.scene_of(member)
    sharing = {each.pk for each in state.all_leads if each.seat_id == member.seat_id}
    counted = sharing if member.seat_id else {member.pk}
    return [
        reach
        for reach in state.rows(PropReach)
        if scene and reach.scene_id == scene.pk and reach.member_id in counted
    ]
