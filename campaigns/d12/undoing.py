"""What taking back an action needs to know of Three Phases."""

from collections.abc import Hashable

from campaigns.d12.battle.upkeep import keep_maps_whole
from campaigns.d12.tasks.lapsing import clear_lapsed
from campaigns.d12.zones.board import Board
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.engine.undo.undoing import Excess, Undoing
from campaigns.models import CastMember
from campaigns.models.d12 import Battle, Consequence, Discovery, Fighter, Zone
from characters.builder.d12.allowance import SLOTS
from characters.in_play.d12.marks import Mark
from characters.in_play.d12.state import phase_of, sheet_of
from rules.resolvers.d12.terms import Phase


class ThreePhasesUndoing(Undoing):
    fighter = Fighter
    rulings = frozenset({"confirm_exploit"})
    sequels = rulings | {"judge_guess"}
    gifts = frozenset({Mark.GRANT})

    def footing(self, state: TableState, member: CastMember) -> Hashable:
        return sheet_of(state, member).down

    def odds(self, state: TableState, member: CastMember) -> Hashable:
        return phase_of(state, state.scene_of(member))

    def position(self, state: TableState, member: CastMember) -> Hashable:
        board = Board.of(state, member)
        if board is None:
            return None
        fighter = board.fighter(member)
        return board.battle.turn, fighter.side, fighter.zone_id

    def fights_of(self, state: TableState, member: CastMember) -> list[int | None]:
        fights = {zone.pk: zone.battle_id for zone in state.rows(Zone)}
        return [
            fights.get(row.zone_id) for row in state.rows(Fighter) if row.member_id == member.pk
        ]

    def possible_reasons(self, state: TableState, member: CastMember) -> set[tuple[str, Hashable]]:
        sheet = sheet_of(state, member)
        found = state.under(member, Discovery, "member_id")
        return {
            *((source.name, source) for source in sheet.sources),
            *((tactic.name, tactic.pk) for tactic in sheet.tactics),
            *((row.name, "Weakness") for row in found if row.is_weakness),
            ("Presence", sheet.presence.value),
        }

    def excess(self, state: TableState, member: CastMember) -> Excess:
        sheet = sheet_of(state, member)
        slots = SLOTS if member.character.building else ()
        return {
            "Harm": sheet.stats.harm - sheet.harm,
            "Out": sheet.stats.out != sheet.down,
            **{slot.noun: len(slot.held(sheet)) - slot.most for slot in slots},
        }

    def strays(self, state: TableState) -> int:
        scenes = {None, *(scene.pk for scene in state.scenes)}
        rows: list[Battle | Consequence] = [*state.rows(Battle), *state.rows(Consequence)]
        calm = {each.pk for each in state.scenes if phase_of(state, each) is Phase.CALM}
        return sum(row.scene_id not in scenes - calm for row in rows)

    def tidy(self, play: Play) -> None:
        keep_maps_whole(play)
        clear_lapsed(play)

    def vitals(self, state: TableState, member: CastMember) -> str:
        return f"{sheet_of(state, member).harm} Harm"
