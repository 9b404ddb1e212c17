"""What a party is called. For Players it is never named after someone whom they cannot see."""

from collections.abc import Iterable

from campaigns.engine.names import stem
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from campaigns.models.d20 import Party
from characters.in_play.d20.board import Board

LEADS = "Leads"


def natural_parties(members: Iterable[CastMember]) -> list[tuple[str, list[CastMember]]]:
    """Numbered NPCs go together under the name that Players know, and the Leads come last."""
    groups: dict[tuple[bool, bool, str], list[CastMember]] = {}
    for member in members:
        name = LEADS if member.is_lead else stem(member.shown_name)
        groups.setdefault((member.is_lead, member.hidden, name), []).append(member)
    return [
        (name if is_lead or len(group) == 1 else _plural(name), group)
        for (is_lead, _, name), group in sorted(groups.items(), key=lambda each: each[0][0])
    ]


def _plural(name: str) -> str:
    if name.lower().endswith(("wolf", "elf", "dwarf", "thief")):
        return f"{name[:-1][:57]}ves"
    return name if name.endswith("s") else f"{name[:59]}s"


def name_for(members: list[CastMember]) -> str:
    return natural_parties([each for each in members if not each.hidden] or members)[0][0]


def keep_typed_name(play: Play, board: Board, party: Party) -> None:
    """The whole party is about to be shown, so a name that the Director typed may be shown too."""
    members = board.members_of(party)
    kinds = {stem(name) for each in members for name in (each.character.name, each.shown_name)}
    if stem(party.name) not in {*kinds, *map(_plural, kinds)}:
        play.update(party, seen=True)


def present(play: Play, board: Board, party: Party) -> None:
    """Rename a party that comes into sight after its visible members, unless its name is known.

    Showing one of "The Duke's assassins" as a beggar must not name the rest.
    """
    if board.prepared or board.is_hidden(party):
        return
    if party.unnamed or not party.seen:
        play.update(party, name=name_for(board.members_of(party)), unnamed=True, seen=True)


def present_parties_of(play: Play, members: list[CastMember]) -> None:
    """Present each party whose only visible members are these, who have just been shown."""
    for board in Board.all(play.state):
        for party in board.parties:
            if all(each.hidden or each in members for each in board.members_of(party)):
                present(play, board, party)
