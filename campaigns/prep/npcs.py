"""What each ruleset's `prepare_npc` shares: new NPCs, hidden until their Scene starts."""

from collections.abc import Callable

from campaigns.cast.forms import AddNpcBase
from campaigns.models import CastMember, PreparedRole, PreparedScene
from campaigns.prep.scenes import PreparedForm, roles_in
from campaigns.runner.play import Play


class PrepareNpcBase(AddNpcBase, PreparedForm):
    lede = "A name or a template is enough. They are hidden until the Scene starts."

    def prepare(self) -> None:
        del self.fields["scene"], self.fields["introduced"]
        self.fields["hidden"].label = "Stays hidden even then"


def cast_new(
    play: Play,
    add_npcs: Callable[..., list[CastMember]],
    *,
    prepared: PreparedScene,
    count: int | None,
    hidden: bool,
    **npc: object,
) -> None:
    company = list(roles_in(play.state, prepared))
    for member in add_npcs(play, count=count or 1, hidden=True, company=company, **npc):
        play.create(PreparedRole(prepared=prepared, member=member, lurks=hidden))
