"""What taking back an action needs to know of Proscenium."""

from collections.abc import Hashable

from campaigns.d20.stage.turns import keep_fights_whole
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.engine.undo.undoing import Excess, Undoing
from campaigns.models import CastMember
from campaigns.models.d20 import Combatant, Party
from characters.derived.d20.recovery import picks
from characters.derived.d20.unlocks import faults
from characters.equipment.props.reaches import reaches_by
from characters.in_play.d20.board import Board
from characters.in_play.d20.marks import Mark
from characters.in_play.d20.state import downtime_of, sheet_of
from rules.resolvers.d20.stats import STARTING_ITEMS


class ProsceniumUndoing(Undoing):
    fighter = Combatant
    gifts = frozenset({Mark.ITEM, Mark.BAGGAGE, Mark.XP})
    rulings = frozenset({"confirm_death"})
    sequels = rulings | {"face_fate"}

    def footing(self, state: TableState, member: CastMember) -> Hashable:
        return sheet_of(state, member).down

    def position(self, state: TableState, member: CastMember) -> Hashable:
        if board := Board.of(state, member):
            combatant = board.combatants[member.pk]
            return board.fight.turn, combatant.party_id, combatant.cluster
        return None

    def fights_of(self, state: TableState, member: CastMember) -> list[int | None]:
        fights = {party.pk: party.fight_id for party in state.rows(Party)}
        return [
            fights.get(row.party_id) for row in state.rows(Combatant) if row.member_id == member.pk
        ]

    def possible_reasons(self, state: TableState, member: CastMember) -> set[tuple[str, Hashable]]:
        sheet = sheet_of(state, member)
        return {
            *((source.name, source) for source in sheet.sources),
            *((talent.label, figure.value) for talent, figure in sheet.talents.items()),
            *(("Baggage", each.pk) for each in sheet.dossier.baggage),
        }

    def excess(self, state: TableState, member: CastMember) -> Excess:
        sheet, character = sheet_of(state, member), member.character
        stats = ("hp", "sp", "ep", "xp", "slots", "hands")
        over = {name: getattr(sheet, name).over for name in stats}
        for each in sheet.inventory:
            over[f"uses of {each.item.pk}"] = each.item.uses_spent - (each.entry.uses or 0)
        return over | {
            "Dropped": not character.perished and character.dropped != sheet.down,
            "XP owed": -(character.base_xp + sheet.dossier.awarded),
            "Skills": len(faults(sheet)) if member.is_lead else 0,
            "picks": 0 if downtime_of(state, member) else len(picks(sheet)),
            "Props": len(reaches_by(state, member)) - 1,
            "starting items": len(sheet.inventory) - STARTING_ITEMS if character.building else 0,
        }

    def strays(self, state: TableState) -> int:
        return sum(board.scene is None for board in Board.all(state))

    def tidy(self, play: Play) -> None:
        keep_fights_whole(play)

    def vitals(self, state: TableState, member: CastMember) -> str:
        sheet = sheet_of(state, member)
        return f"HP {sheet.hp.left}/{sheet.hp.maximum} and SP {sheet.sp.left}/{sheet.sp.maximum}"
