"""The parts of a Character's page. Each is None for a viewer who may not see it."""

from dataclasses import dataclass, replace

from campaigns.engine.projection.cast import readable_member
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from characters.derived.d12.kit import Piece
from characters.derived.d12.sheet import Sheet
from characters.in_play.acting import offered_on_sheet
from characters.in_play.d12.aids import aids_of
from characters.in_play.d12.state import phase_of, sheet_of
from rules.cards import EntryCard
from rules.resolvers.d12.attacks import attack_total
from rules.resolvers.d12.chance import ChanceRoll
from rules.resolvers.d12.terms import Phase
from rules.resolvers.effects import Figure


@dataclass(frozen=True)
class Figures:
    member: int
    presence: Figure[int]
    attack: Figure[int]
    harm: int
    limit: Figure[int] | None
    # How many d6. An NPC has no Chance.
    chance: Figure[int] | None
    directing: bool
    can_try: bool


@panel("characters/sheets/d12/panels/sheet_figures.html", "sheet")
def _figures(state: TableState, viewer: Viewer, subject: int) -> Figures | None:
    member = readable_member(state, viewer, subject)
    if member is None:
        return None
    sheet = sheet_of(state, member)
    roll = ChanceRoll(sheet.sources)
    chance = Figure(roll.dice, ("Rolled each round of a Battle.", *roll.reasons))
    in_battle = phase_of(state, state.scene_of(member)) is Phase.BATTLE
    return Figures(
        member=member.pk,
        presence=sheet.presence,
        attack=attack_total(sheet.presence.value, sheet.sources),
        harm=sheet.harm,
        limit=sheet.limit,
        chance=chance if member.is_lead else None,
        directing=viewer.is_director and member.in_play,
        can_try=offered_on_sheet(state, viewer, member) and not in_battle,
    )


@dataclass(frozen=True)
class Held:
    id: int
    key: str
    card: EntryCard


@dataclass(frozen=True)
class Kit:
    member: int
    directing: bool
    weapon: tuple[Held, ...]
    skills: tuple[Held, ...]
    tactics: tuple[Held, ...]
    bonus_tactics: tuple[Held, ...]
    # The keys of the Tactics that this viewer can use from the sheet.
    aids: tuple[str, ...]


def _held(sheet: Sheet, piece: Piece) -> Held:
    return Held(piece.pk, piece.key, replace(sheet.library.card(piece), retired=False))


@panel("characters/sheets/d12/panels/sheet_kit.html", "sheet")
def _kit(state: TableState, viewer: Viewer, subject: int) -> Kit | None:
    member = readable_member(state, viewer, subject)
    if member is None or not member.is_lead:
        return None
    sheet = sheet_of(state, member)
    return Kit(
        member=member.pk,
        directing=viewer.is_director,
        weapon=(_held(sheet, sheet.weapon),) if sheet.weapon else (),
        skills=tuple(_held(sheet, skill) for skill in sheet.skills),
        tactics=tuple(_held(sheet, each) for each in sheet.tactics if not each.bonus),
        bonus_tactics=tuple(_held(sheet, each) for each in sheet.tactics if each.bonus),
        aids=tuple(
            each.key for each in aids_of(state, member) if offered_on_sheet(state, viewer, member)
        ),
    )
