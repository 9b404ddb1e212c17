"""An NPC has a Persona only once something has been written in it."""

from collections.abc import Iterable

from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Persona


def persona_of(state: TableState, member: CastMember) -> Persona | None:
    return next(iter(state.rows_of(member, Persona)), None)


def roles_of(state: TableState, members: Iterable[CastMember]) -> dict[int, str]:
    """By the member's id."""
    ids = {member.character_id: member.pk for member in members}
    return {ids[row.character_id]: row.role for row in state.among(Persona, ids, by="character_id")}


def write_persona(play: Play, member: CastMember, words: dict[str, str]) -> None:
    if persona := persona_of(play.state, member):
        play.update(persona, **words)
    elif any(words.values()):
        play.create(Persona(character=member.character, **words))
