"""Bringing Characters into the cast: from an entry of the Packs, or from nothing but a name."""

from dataclasses import replace
from typing import Any

from campaigns.cast.joining import enter, given
from campaigns.cast.numbering import newcomers
from campaigns.d12.state import sheet_of
from campaigns.models import CastMember, Scene
from campaigns.runner.play import Play
from characters.d12 import kit
from characters.models import Character, D12Stats
from rules.models import Npc, ReadyMadeCharacter
from rules.resolvers.d12.npcs import Profile

USUAL_PRESENCE = 4


def enlist(
    play: Play, character: dict[str, Any], profile: Profile | None = None, **cast: Any
) -> CastMember:
    made = play.create(Character(**given(character)))
    play.create(D12Stats(character=made, profile=profile and profile.dump()))
    return play.create(CastMember(campaign=play.campaign, character=made, **cast))


def copy_ready_made(play: Play, member: CastMember, ready_made: ReadyMadeCharacter) -> None:
    copied = ("pronouns", "look", "story")
    play.update(member.character, **{name: getattr(ready_made, name) for name in copied})
    pieces: list[kit.Piece | None]
    pieces = [ready_made.weapon, *ready_made.skills.all(), *ready_made.tactics.all()]
    for piece in filter(None, pieces):
        kit.take(play, sheet_of(play.state, member), piece)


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
