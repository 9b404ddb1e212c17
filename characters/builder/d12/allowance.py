"""What a new Character starts with (our ruling), and what Three Phases supplies to the builder."""

from dataclasses import dataclass

from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.builder.builders import Builder, BuilderStep
from characters.derived.d12.kit import Piece, pieces
from characters.derived.d12.sheet import Sheet
from characters.in_play.d12.state import sheet_of
from rules.models.d12 import D12Skill, ReadyMadeCharacter, Tactic, Weapon
from rules.resolvers.d12.terms import STARTING_BONUS_TACTICS, STARTING_SKILLS, STARTING_TACTICS
from rules.resolvers.wording import counted, listed


@dataclass(frozen=True)
class Slot:
    """One kind of thing to choose, and how many of it."""

    step: str
    noun: str
    most: int
    model: type[Piece]
    bonus: bool = False

    def fits(self, piece: Piece) -> bool:
        return isinstance(piece, self.model) and getattr(piece, "bonus", False) == self.bonus

    def held(self, sheet: Sheet) -> list[Piece]:
        return list(filter(self.fits, pieces(sheet)))

    def on_offer(self, sheet: Sheet) -> list[Piece]:
        """What the Packs offer for this slot, without what is already held."""
        offered, held = sheet.library.offered(self.model), self.held(sheet)
        return [each for each in offered if self.fits(each) and each not in held]

    def left(self, sheet: Sheet) -> int:
        return max(0, min(self.most - len(self.held(sheet)), len(self.on_offer(sheet))))


SLOTS = (
    Slot("weapon", "weapon", 1, Weapon),
    Slot("skills", "Skill", STARTING_SKILLS, D12Skill),
    Slot("tactics", "Tactic", STARTING_TACTICS - STARTING_BONUS_TACTICS, Tactic),
    Slot("tactics", "Bonus Tactic", STARTING_BONUS_TACTICS, Tactic, bonus=True),
)


def slot_for(piece: Piece) -> Slot:
    return next(slot for slot in SLOTS if slot.fits(piece))


def unchosen(sheet: Sheet) -> str:
    left = [counted(slot.left(sheet), slot.noun) for slot in SLOTS if slot.left(sheet)]
    return listed(left) if left else ""


class CharacterBuilder(Builder):
    step_names = tuple(dict.fromkeys(slot.step for slot in SLOTS))
    ready_made = ReadyMadeCharacter

    def steps(self, state: TableState, member: CastMember) -> tuple[BuilderStep, ...]:
        sheet = sheet_of(state, member)
        slots = [slot for slot in SLOTS if slot.held(sheet) or slot.on_offer(sheet)]
        return tuple(
            BuilderStep(name, not any(slot.left(sheet) for slot in slots if slot.step == name))
            for name in dict.fromkeys(slot.step for slot in slots)
        )

    def so_far(self, state: TableState, member: CastMember) -> str:
        left = unchosen(sheet_of(state, member))
        return f"{left} to choose" if left else "Only the name is left"

    def left_over(self, state: TableState, member: CastMember) -> str:
        left = unchosen(sheet_of(state, member))
        warning = f"You have {left} still to choose. After this, only the GM grants more."
        return warning if left else ""

    def billing(self, ready_made: ReadyMadeCharacter) -> str:
        return ready_made.weapon.name if ready_made.weapon else "Unarmed"


BUILDER = CharacterBuilder()
