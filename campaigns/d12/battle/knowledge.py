"""Which of an NPC's Attacks and Weaknesses the Players know of."""

from campaigns.d12.zones.board import Board
from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d12 import Discovery
from characters.in_play.d12.marks import Mark
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12.npcs import NamedAttack, NamedWeakness

Part = NamedAttack | NamedWeakness


def discovery(state: TableState, member: CastMember, part: Part) -> Discovery | None:
    wanted = (isinstance(part, NamedWeakness), part.name)
    rows = state.under(member, Discovery, "member_id")
    return next((row for row in rows if (row.is_weakness, row.name) == wanted), None)


def discover(play: Play, member: CastMember, part: Part) -> None:
    if not discovery(play.state, member, part):
        is_weakness = isinstance(part, NamedWeakness)
        play.create(Discovery(member=member, is_weakness=is_weakness, name=part.name))


def weaknesses(state: TableState, member: CastMember, *, known: bool) -> list[NamedWeakness]:
    profile = sheet_of(state, member).profile
    every = profile.weaknesses if profile else ()
    return [each for each in every if bool(discovery(state, member, each)) == known]


def openings(board: Board, member: CastMember) -> list[NamedWeakness]:
    """The Weaknesses that are revealed, and not yet exploited in this Battle."""
    used = board.fighter(member).exploited
    return [each for each in weaknesses(board.state, member, known=True) if each.name not in used]


def reveal(play: Play, member: CastMember, weakness: NamedWeakness) -> None:
    discover(play, member, weakness)
    what = f"has a Weakness: {weakness.name}"
    play.log(
        Line(member.shown_name, what, weakness.description, mark=Mark.WEAKNESS), about=[member]
    )
