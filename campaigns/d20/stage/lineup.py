"""Who an encounter will bring on: its own parties, and the cast of its prepared Scene."""

from dataclasses import dataclass

from campaigns.engine.names import stem
from campaigns.engine.rulesets import Entrance
from campaigns.models import CastMember
from campaigns.models.d20 import Party
from campaigns.scenes.prep.scenes import cast_of_fight
from characters.in_play.d20.board import Board


@dataclass(frozen=True)
class Joiners:
    """Some of the Scene's cast, all of one kind, who were given no place in its encounter."""

    members: list[CastMember]
    lurks: bool
    # An existing party of their kind. If None, they make a new one, which acts last.
    party: Party | None


def placed_in(board: Board) -> dict[CastMember, Entrance]:
    return {
        member: Entrance(board.party_of(member).lurks, board.combatants[member.pk].enters_as)
        for member in board.members
    }


def cast_of_encounter(board: Board) -> dict[CastMember, Entrance]:
    return cast_of_fight(board.state, board.fight.prepared_id, placed_in(board))


def joiners_of(board: Board) -> list[Joiners]:
    cast = cast_of_encounter(board)
    kinds = {each: stem(cast[each].alias or each.shown_name) for each in cast}

    def party_for(kind: str, lurks: bool) -> Party | None:
        """A party's hidden members are ignored when placing those in sight, and the reverse."""
        for party in board.parties:
            alike = {kinds[each] for each in board.members_of(party) if cast[each].lurks == lurks}
            if alike == {kind} and not party.for_leads:
                return party
        return None

    groups: dict[tuple[str, bool], list[CastMember]] = {}
    for member in (each for each in cast if not board.has(each)):
        groups.setdefault((kinds[member], cast[member].lurks), []).append(member)
    return [
        Joiners(group, lurks, party_for(kind, lurks)) for (kind, lurks), group in groups.items()
    ]
