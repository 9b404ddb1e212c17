"""The menus that the dock opens, and who may open which."""

from django.urls import reverse

from campaigns.d12.battle.menus import fighter_menu
from campaigns.d12.zones.board import Board
from campaigns.engine.projection.buttons import Menu, asks, links
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember


def directing(state: TableState) -> Menu:
    buttons = (
        asks("Call for a Task", "call_task", with_icon="dices"),
        asks("Add NPC", "add_npc", with_icon="user-plus"),
        asks("New Scene", "start_scene", with_icon="clapperboard"),
        asks("Apply a condition", "apply_condition", with_icon="sparkles"),
        asks("Advantage or disadvantage", "give_edge", with_icon="chevrons-up"),
        asks("Reveal a handout", "reveal_handout", with_icon="scroll-text"),
        links("Prep", reverse("prep", args=[state.campaign.pk])),
        links("Big screen", reverse("screen", args=[state.campaign.pk])),
    )
    return Menu("Running the game", buttons)


def _character(state: TableState, viewer: Viewer, member: CastMember) -> Menu:
    buttons = [links("Sheet", reverse("sheet", args=[state.campaign.pk, member.pk]))]
    if viewer.is_director:
        buttons.append(asks("Harm or heal", "harm", with_icon="heart-pulse", members=member.pk))
        buttons.append(
            asks("Apply a condition", "apply_condition", with_icon="sparkles", members=member.pk)
        )
    return Menu(viewer.name_of(member), tuple(buttons))


def menu_for(
    state: TableState, viewer: Viewer, name: str, member: CastMember | None, fight: int | None
) -> Menu | None:
    if name == "directing":
        return directing(state) if viewer.is_director else None
    if member and name == "fighter":
        usual, board = _character(state, viewer, member), Board.of(state, member)
        if viewer.is_director and fight:
            named = (each for each in Board.all(state) if each.battle.pk == fight)
            board = next((each for each in named if member.pk in each.fighters), None)
        return fighter_menu(board, viewer, member, usual) if board else usual
    return None
