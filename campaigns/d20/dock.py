"""The dock: each seat's commonest next steps."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.d20.menus import directing
from campaigns.d20.stage.menus import main_actions
from campaigns.engine.projection.buttons import GOLD, WIDE, Button, asks, links, opens
from campaigns.engine.projection.cast import own_lead
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.world.search.commands import directors_buttons
from characters.equipment.tweaks.drafts import likeliest_crafter
from characters.in_play.d20.board import Board
from characters.in_play.d20.state import sheet_of
from characters.unlocks.awards import can_spend_now


@panel("campaigns/engine/dock.html", "table")
def _dock(state: TableState, viewer: Viewer, subject: int) -> tuple[Button, ...]:
    if viewer.is_director:
        return tuple(_directors_dock(state))
    lead = own_lead(state, viewer)
    if lead is None:
        return (asks("Fate", "fate", with_icon="drama"),)
    board = Board.of(state, lead)
    if board and not sheet_of(state, lead).down:
        return (
            *main_actions(board, viewer, lead),
            opens("More", "more", member=lead.pk, with_icon="ellipsis"),
        )
    return tuple(_leads_dock(state, lead))


def _leads_dock(state: TableState, lead: CastMember) -> Iterator[Button]:
    if can_spend_now(state, lead):
        methods = reverse("methods", args=[state.campaign.pk, lead.pk])
        yield links("Pick Skills", methods, css=f"{GOLD} own-row")
    if sheet_of(state, lead).down:
        yield asks("Fate", "fate", member=lead.pk, with_icon="drama")
        return
    yield asks("Make a roll", "call_roll", css=GOLD, members=lead.pk, with_icon="dices")
    yield opens("Use a Skill", "skills", member=lead.pk, with_icon="wand-sparkles")
    yield asks("Prop", "reach_for_prop", member=lead.pk, with_icon="backpack")
    if lead.character.scales and sheet_of(state, lead).inventory and likeliest_crafter(state, lead):
        yield asks("Tweak", "propose_tweak", member=lead.pk, with_icon="wrench")
    yield opens("More", "more", member=lead.pk, with_icon="ellipsis")


def _directors_dock(state: TableState) -> Iterator[Button]:
    boards = list(Board.all(state))
    for board in boards:
        ready = [each for each in board.members if board.actions_left(each) and not each.is_lead]
        if ready:
            yield asks("Attack", "attack", css=GOLD, members=ready[0].pk, with_icon="swords")
    if state.has_cast:
        css = GOLD if state.scenes else "btn"
        yield asks("Call for a roll", "call_roll", css=css, with_icon="dices")
        yield asks("Damage or heal", "damage", with_icon="heart-pulse")
    yield asks("Fate", "fate", css=WIDE, with_icon="drama")
    if state.has_cast and not boards:
        yield asks("Contest", "contest", css=WIDE, with_icon="scale")
    yield opens("More", "directing", with_icon="ellipsis")


@directors_buttons
def _found_by_search(state: TableState) -> Iterator[Button]:
    yield from _directors_dock(state)
    yield from (button for _, buttons in directing(state).groups for button in buttons)
    yield asks("Apply a condition", "apply_condition", with_icon="sparkles")
    yield asks("Prepare an encounter", "prepare_encounter", with_icon="swords")
    for scene in state.scenes:
        if not Board.in_scene(state, scene):
            fight = "Start a fight in Stage Play"
            yield asks(fight, "start_fight", hint=scene.title, with_icon="swords", scene=scene.pk)
