"""Making an NPC, from an entry of the Packs, or from nothing but a name."""

from dataclasses import replace
from typing import Any

from campaigns.engine.runner.fields import given
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from characters.builder.d12.enlisting import enlist
from rules.models.d12 import Npc
from rules.resolvers.d12.npcs import Profile

USUAL_PRESENCE = 4


def new_npc(play: Play, template: Npc | None, values: dict[str, Any], **cast: Any) -> CastMember:
    character = given(values)
    numbers = {
        name: character.pop(name) for name in ("presence", "harm_limit") if name in character
    }
    presence = numbers.get("presence", USUAL_PRESENCE)
    profile = template.profile if template else Profile(presence, max(presence, 1))
    return enlist(play, character, replace(profile, **numbers), **cast)
