"""Taking a Character out of the cast."""

from campaigns.engine.cards.dealing import drop_cards_of
from campaigns.engine.runner.play import Play
from campaigns.models import Appearance, CastMember


def dismiss(play: Play, member: CastMember) -> None:
    for appearance in play.state.rows(Appearance):
        if appearance.member_id == member.pk:
            play.archive(appearance)
    play.state.ruleset.leave_cast(play, member)
    drop_cards_of(play, member)
    play.archive(member)
