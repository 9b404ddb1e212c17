"""Making the rows of a new Character."""

from typing import Any

from campaigns.engine.runner.fields import given
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from characters.derived.d12 import kit
from characters.in_play.d12.state import sheet_of
from characters.models import Character
from characters.models.d12 import D12Stats
from rules.models.d12 import ReadyMadeCharacter
from rules.resolvers.d12.npcs import Profile
from rules.typed_json import to_json


def enlist(
    play: Play, character: dict[str, Any], profile: Profile | None = None, **cast: Any
) -> CastMember:
    made = play.create(Character(**given(character)))
    play.create(D12Stats(character=made, profile=profile and to_json(profile)))
    return play.create(CastMember(campaign=play.campaign, character=made, **cast))


def copy_ready_made(play: Play, member: CastMember, ready_made: ReadyMadeCharacter) -> None:
    copied = ("pronouns", "look", "story")
    play.update(member.character, **{name: getattr(ready_made, name) for name in copied})
    pieces: list[kit.Piece | None]
    pieces = [ready_made.weapon, *ready_made.skills.all(), *ready_made.tactics.all()]
    for piece in filter(None, pieces):
        kit.take(play, sheet_of(play.state, member), piece)
