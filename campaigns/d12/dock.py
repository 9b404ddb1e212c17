"""The dock: each seat's commonest next steps."""

from collections.abc import Iterator

from campaigns.d12.battle import menus as battle
from campaigns.d12.menus import directing
from campaigns.d12.zones.board import Board
from campaigns.engine.projection.buttons import GOLD, WIDE, Button, asks, does, opens
from campaigns.engine.projection.cast import own_lead
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.world.search.commands import directors_buttons
from characters.in_play.d12.aids import aids_of
from characters.in_play.d12.state import phase_of, sheet_of
from rules.resolvers.d12.terms import Phase

_PHASES = {
    Phase.CALM: ("Return to Calm", "begin_calm", "leaf"),
    Phase.TENSION: ("Begin Tension", "begin_tension", "flame"),
    Phase.BATTLE: ("Start a Battle", "start_battle", "swords"),
}


@panel("campaigns/engine/dock.html", "table")
def _dock(state: TableState, viewer: Viewer, subject: int) -> tuple[Button, ...]:
    if viewer.is_director:
        return tuple(_gms_dock(state))
    lead = own_lead(state, viewer)
    return tuple(_players_dock(state, lead)) if lead else ()


def _players_dock(state: TableState, lead: CastMember) -> Iterator[Button]:
    if board := Board.of(state, lead):
        yield from battle.players_dock(board, lead)
        return
    if sheet_of(state, lead).down:
        return
    calm = phase_of(state, state.scene_of(lead)) is Phase.CALM
    yield (does if calm else asks)(
        "Try a Task", "call_task", GOLD, with_icon="dices", members=lead.pk
    )
    for tactic in aids_of(state, lead):
        yield asks(
            tactic.name, "aid", with_emblem=tactic.shown_emblem, member=lead.pk, tactic=tactic.pk
        )


def _gms_dock(state: TableState) -> Iterator[Button]:
    boards = [board for board in Board.all(state) if not board.prepared]
    for board in boards:
        yield from battle.gms_dock(board)
    if state.has_cast:
        if not boards:
            css = GOLD if state.scenes else "btn"
            yield asks("Call for a Task", "call_task", css, with_icon="dices")
        yield asks("Harm or heal", "harm", with_icon="heart-pulse")
    if boards:
        yield asks("Advantage", "give_edge", WIDE, with_icon="chevrons-up")
    else:
        yield asks("New Scene", "start_scene", WIDE, with_icon="clapperboard")
    yield opens("More", "directing", with_icon="ellipsis")


@directors_buttons
def _found_by_search(state: TableState) -> Iterator[Button]:
    yield from _gms_dock(state)
    yield from directing(state).buttons
    yield asks("Prepare a Battle", "prepare_battle", with_icon="swords")
    for scene in state.scenes:
        for phase, (label, command, icon) in _PHASES.items():
            if phase is not phase_of(state, scene):
                yield asks(label, command, hint=scene.title, with_icon=icon, scene=scene.pk)
