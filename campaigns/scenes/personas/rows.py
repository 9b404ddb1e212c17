"""An NPC has a Persona only once something has been written in it."""

from collections.abc import Iterable

from campaigns.engine.names import stem
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Persona
from campaigns.scenes.personas.forms import PERSONA


def persona_of(state: TableState, member: CastMember) -> Persona | None:
    return next(iter(state.rows_of(member, Persona)), None)


def roles_of(state: TableState, members: Iterable[CastMember]) -> dict[int, str]:
    """By the member's id."""
    ids = {member.character_id: member.pk for member in members}
    return {ids[row.character_id]: row.role for row in state.among(Persona, ids, by="character_id")}


def of_kind(kind: str, members: Iterable[CastMember]) -> list[CastMember]:
    """The Goblins among them, whatever their numbers."""
    npcs = (each for each in members if not each.is_lead)
    return [each for each in npcs if stem(each.character.name).casefold() == kind.casefold()]


def shared_by(state: TableState, mob: list[CastMember]) -> dict[str, str]:
    """The words that all of them have. What is written for only some stays with those."""
    personas = [persona_of(state, member) for member in mob]
    words = {part: {getattr(each, part, "") for each in personas} for part in PERSONA}
    return {part: each.pop() for part, each in words.items() if len(each) == 1}


def write_persona(play: Play, member: CastMember, words: dict[str, str]) -> None:
    if persona := persona_of(play.state, member):
        play.update(persona, **words)
    elif any(words.values()):
        play.create(Persona(character=member.character, **words))
