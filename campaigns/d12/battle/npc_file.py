"""An NPC's Attacks and Weaknesses: all of them for the GM, and for Players those they know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from campaigns.d12.battle.knowledge import Part, discovery
from campaigns.d12.zones.board import Board
from campaigns.engine.projection.buttons import Button, asks, does
from campaigns.engine.projection.cast import visible_member
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d12.state import sheet_of
from rules.cards import EntryCard
from rules.cards.d12 import part_card
from rules.resolvers.d12.npcs import NamedWeakness
from rules.resolvers.effects import without_reminders


@dataclass(frozen=True)
class PartView:
    card: EntryCard
    # Each tag's words and its colour.
    tags: tuple[tuple[str, str], ...]
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class NpcFile:
    member: int
    directing: bool
    weaknesses: tuple[PartView, ...]
    attacks: tuple[PartView, ...]


@panel("campaigns/d12/battle/panels/npc_file.html", "sheet")
def _panel(state: TableState, viewer: Viewer, subject: int) -> NpcFile | None:
    member = visible_member(state, viewer, subject)
    return npc_file(state, viewer, member) if member else None


def npc_file(state: TableState, viewer: Viewer, npc: CastMember) -> NpcFile | None:
    """Players see only those that they have discovered, even if the NPC's sheet is open to them."""
    profile = sheet_of(state, npc).profile
    if profile is None:
        return None
    weaknesses, attacks = (
        tuple(
            _view(state, viewer, npc, part)
            for part in parts
            if viewer.is_director or discovery(state, npc, part)
        )
        for parts in (profile.weaknesses, profile.attacks)
    )
    return NpcFile(npc.pk, viewer.is_director, weaknesses, attacks)


def _view(state: TableState, viewer: Viewer, npc: CastMember, part: Part) -> PartView:
    board, known = Board.of(state, npc), bool(discovery(state, npc, part))
    fighter = board.fighter(npc) if board else None
    is_weakness = isinstance(part, NamedWeakness)
    exploited = bool(fighter and is_weakness and part.name in fighter.exploited)
    tags = [("Exploited", "gold")] if exploited else []
    names = state.library.names_in(getattr(sheet_of(state, npc).profile, "pack", None))
    if not viewer.is_director:
        shown = replace(part, rows=without_reminders(part.rows))
        shown = replace(shown, provokes="") if isinstance(shown, NamedWeakness) else shown
        return PartView(part_card(shown, names), tuple(tags), ())
    tags.append(("Players know it", "gold") if known else ("Secret", "blue"))
    if fighter and not is_weakness and part.name in fighter.provoked:
        tags.append(("Provoked", "gold"))
    buttons = _buttons(npc, part, known=known, exploitable=bool(fighter) and not exploited)
    return PartView(part_card(part, names), tuple(tags), tuple(buttons))


def _buttons(npc: CastMember, part: Part, *, known: bool, exploitable: bool) -> Iterator[Button]:
    if not isinstance(part, NamedWeakness):
        yield asks("Edit", "write_attack", member=npc.pk, was=part.name)
        return
    if not known:
        yield does("Reveal", "reveal_weakness", member=npc.pk, weakness=part.name)
    if exploitable:
        yield does("Rule it exploited", "exploit_weakness", member=npc.pk, weakness=part.name)
    yield asks("Edit", "write_weakness", member=npc.pk, was=part.name)
