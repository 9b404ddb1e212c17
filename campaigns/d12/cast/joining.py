"""Bringing Characters into the cast: from an entry of the Packs, or from nothing but a name."""

from dataclasses import replace

from campaigns.engine.runner.fields import given
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember, Scene
from campaigns.scenes.cast.joining import enter
from campaigns.scenes.cast.numbering import newcomers
from characters.builder.d12.enlisting import enlist
from rules.models.d12 import Npc
from rules.resolvers.d12.npcs import Profile

USUAL_PRESENCE = 4


def add_npcs(
    play: Play,
    *,
    npc: Npc | None = None,
    name: str = "",
    count: int = 1,
    scene: Scene | None = None,
    alias: str = "",
    hidden: bool = False,
    in_the_wings: bool = False,
    company: list[CastMember] | None = None,
    presence: int | None = None,
    harm_limit: int | None = None,
    pronouns: str = "",
) -> list[CastMember]:
    """Copies of the entry, named after it unless `name` is given. The numbers override it."""
    usual = USUAL_PRESENCE if presence is None else presence
    profile = play.state.library.profile(npc) if npc else Profile(usual, max(usual, 1))
    profile = replace(profile, **given({"presence": presence, "harm_limit": harm_limit}))
    stem = name or (npc.name if npc else "NPC")
    unseen = hidden or in_the_wings
    named = newcomers(play.state, stem, alias, count, scene, hidden=unseen, company=company)
    members = [
        enlist(
            play, {"name": true, "pronouns": pronouns}, profile, in_the_wings=in_the_wings, **cast
        )
        for true, cast in named
    ]
    enter(play, members, scene)
    return members
