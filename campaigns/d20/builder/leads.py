"""What a new Lead inherits, and what Proscenium supplies to the builder."""

from typing import Any

from campaigns.builder.builders import Builder, Step
from campaigns.builder.leads import fallen_lead
from campaigns.cast.joining import given
from campaigns.d20.cast.joining import enlist
from campaigns.d20.state import sheet_of
from campaigns.models import CastMember, Seat
from campaigns.runner.play import Play
from campaigns.state import TableState
from characters.d20.outfitting import wield_sensibly
from characters.d20.unlocks import Standing, faults, for_sale, paid_for
from rules.library import Library
from rules.models import Equipment, ReadyMadeLead, Species
from rules.resolvers.d20.gear import Rarity


def new_lead(play: Play, seat: Seat | None, character: dict[str, Any]) -> CastMember:
    """After a death it has the same base XP and awards. Its Species shifts them afresh."""
    values = {"is_lead": True}
    if fallen := seat and fallen_lead(play.state, seat.pk):
        values |= {name: getattr(fallen.character, name) for name in ("base_xp", "xp_awarded")}
    return enlist(play, values | given(character), seat=seat)


def common_items(library: Library) -> list[Equipment]:
    return [each for each in library.offered(Equipment) if each.rarity == Rarity.COMMON]


class LeadBuilder(Builder):
    step_names = ("species", "skills", "equipment")
    ready_made = ReadyMadeLead

    def steps(self, state: TableState, member: CastMember) -> tuple[Step, ...]:
        sheet, library = sheet_of(state, member), state.library
        chosen = (sheet.species, paid_for(sheet), sheet.inventory)
        offered = (library.offered(Species), for_sale(library), common_items(library))
        return tuple(
            Step(name, bool(done))
            for name, done, offers in zip(self.step_names, chosen, offered, strict=True)
            if done or offers
        )

    def so_far(self, state: TableState, member: CastMember) -> str:
        sheet = sheet_of(state, member)
        return f"{sheet.species or 'no Species'}, {sheet.xp.left} XP left"

    def left_over(self, state: TableState, member: CastMember) -> str:
        sheet = sheet_of(state, member)
        if not Standing(sheet).can_spend():
            return ""
        return f"The {sheet.xp.left} XP that you have not spent will wait for a Respite."

    def billing(self, ready_made: ReadyMadeLead) -> str:
        return ready_made.species.name

    def legacy(self, fallen: CastMember) -> str:
        xp = fallen.character.base_xp + fallen.character.xp_awarded
        return f"Your next Lead starts with the same {xp} XP."

    def finish(self, play: Play, member: CastMember) -> None:
        wield_sensibly(play, sheet_of(play.state, member))
        sheet = sheet_of(play.state, member)
        chosen = sheet.species or not play.state.library.offered(Species)
        play.rule(chosen, "Choose a Species first.")
        found = faults(sheet)
        play.rule(not found, " ".join(found.values()))


BUILDER = LeadBuilder()
