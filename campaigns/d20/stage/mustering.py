"""Drawing up parties, and naming fights and parties in forms."""

from collections.abc import Iterable, Iterator

from campaigns.cast.names import stem
from campaigns.d20.stage.board import Board
from campaigns.models import CastMember, Combatant, Fight, Party
from campaigns.projection.viewer import Viewer
from campaigns.runner.play import Play
from campaigns.state import TableState

LEADS = "Leads"
OVER = "That fight is over."
NO_PARTY = "That party is no longer in the fight."


def fights(state: TableState, viewer: Viewer) -> Iterator[tuple[Fight, str]]:
    return ((board.fight, "") for board in Board.all(state))


def fights_and_encounters(state: TableState, viewer: Viewer) -> Iterator[tuple[Fight, str]]:
    return ((fight, fight.name) for fight in state.rows(Fight))


def parties(state: TableState, viewer: Viewer) -> Iterator[tuple[Party, str]]:
    return ((party, party.name) for party in state.rows(Party))


def board_of_party(state: TableState, party: Party) -> Board:
    return Board(state, next(fight for fight in state.rows(Fight) if fight.pk == party.fight_id))


def natural_parties(members: Iterable[CastMember]) -> list[tuple[str, list[CastMember]]]:
    """Numbered NPCs go together under the name that Players know, and the Leads come last."""
    groups: dict[tuple[bool, bool, str], list[CastMember]] = {}
    for member in members:
        name = LEADS if member.is_lead else stem(member.shown_name)
        groups.setdefault((member.is_lead, member.hidden, name), []).append(member)
    return [
        (name if is_lead or len(group) == 1 or name.endswith("s") else f"{name[:59]}s", group)
        for (is_lead, _, name), group in sorted(groups.items(), key=lambda each: each[0][0])
    ]


def name_for(members: list[CastMember]) -> str:
    """Never after someone hidden, if Players will see the party."""
    return natural_parties([each for each in members if not each.hidden] or members)[0][0]


def keep_aliases(play: Play, board: Board, party: Party) -> None:
    """A party named after someone who has since been given an alias takes the alias too."""

    def named_after(name: str) -> bool:
        return party.name in (name, stem(name), f"{stem(name)[:59]}s")

    members = board.members_of(party)
    namesakes = [each for each in members if named_after(each.character.name)]
    if namesakes and not any(named_after(each.shown_name) for each in members):
        play.update(party, name=name_for(namesakes))


def add_party(play: Play, board: Board, name: str, *, for_leads: bool = False) -> Party:
    position = max((party.position for party in board.parties), default=0) + 1
    return play.create(Party(fight=board.fight, name=name, position=position, for_leads=for_leads))


def enlist(play: Play, board: Board, party: Party, members: Iterable[CastMember]) -> None:
    """A newcomer starts in a cluster of their own. Changing sides keeps what has been spent."""
    for member in members:
        if board.has(member):
            play.update(board.combatants[member.pk], party=party)
            continue
        for elsewhere in play.state.rows(Combatant):
            if elsewhere.member_id == member.pk:
                play.archive(elsewhere)
        play.create(Combatant(party=party, member=member, cluster=board.ground.free_cluster()))
