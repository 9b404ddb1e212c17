"""What a new Lead inherits, and what Proscenium supplies to the builder."""

from typing import Any

from campaigns.engine.leads import fallen_lead, living_leads
from campaigns.engine.runner.fields import given
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Seat
from characters.builder.builders import Builder, BuilderStep
from characters.derived.d20.outfitting import wield_sensibly
from characters.derived.d20.unlocks import Eligibility, faults, for_sale, paid_for
from characters.in_play.d20.state import sheet_of
from characters.models import Character
from characters.unlocks.earnings import awarded_to, inheritance, withhold_awards, xp_in_store
from rules.library import Library
from rules.models.d20 import Equipment, ReadyMadeLead, Species
from rules.resolvers.d20.gear import Rarity


def new_lead(play: Play, seat: Seat | None, character: dict[str, Any]) -> CastMember:
    values = {"is_lead": True} | given(character)
    if seat and not living_leads(play.state, seat.pk):
        return enlist(play, inheritance(play.state, seat.pk) | values, seat=seat)
    lead = enlist(play, values, seat=seat)
    withhold_awards(play, lead)
    return lead


def common_items(library: Library) -> list[Equipment]:
    return [each for each in library.offered(Equipment) if each.rarity == Rarity.COMMON]


class LeadBuilder(Builder):
    step_names = ("species", "skills", "equipment")
    ready_made = ReadyMadeLead

    def steps(self, state: TableState, member: CastMember) -> tuple[BuilderStep, ...]:
        sheet, library = sheet_of(state, member), state.library
        chosen = (sheet.species, paid_for(sheet), sheet.inventory)
        offered = (library.offered(Species), for_sale(library), common_items(library))
        return tuple(
            BuilderStep(name, bool(done))
            for name, done, offers in zip(self.step_names, chosen, offered, strict=True)
            if done or offers
        )

    def so_far(self, state: TableState, member: CastMember) -> str:
        sheet = sheet_of(state, member)
        xp = f"{sheet.xp.over} XP overspent" if sheet.xp.over else f"{sheet.xp.left} XP left"
        return f"{sheet.species or 'no Species'}, {xp}"

    def left_over(self, state: TableState, member: CastMember) -> str:
        sheet = sheet_of(state, member)
        if not Eligibility(sheet).can_spend():
            return ""
        return f"The {sheet.xp.left} XP that you have not spent will wait for a Respite."

    def billing(self, ready_made: ReadyMadeLead) -> str:
        return ready_made.species.name

    def legacy(self, state: TableState, seat_id: int) -> str:
        if fallen_lead(state, seat_id):
            return f"Your next Lead starts with {xp_in_store(state, seat_id)} XP."
        waiting = awarded_to(state, seat_id) > 0
        return "The XP that you have been awarded is waiting for your Lead." if waiting else ""

    def unfit(self, state: TableState, member: CastMember) -> dict[str, str]:
        sheet, reasons = sheet_of(state, member), {}
        if not sheet.species and state.library.offered(Species):
            reasons["species"] = "Choose a Species first."
        if found := faults(sheet):
            reasons["skills"] = " ".join(found.values())
        return reasons

    def finish(self, play: Play, member: CastMember) -> None:
        wield_sensibly(play, sheet_of(play.state, member))
        super().finish(play, member)


BUILDER = LeadBuilder()


def enlist(play: Play, character: dict[str, Any], **cast: Any) -> CastMember:
    made = play.create(Character(**{"base_xp": play.campaign.starting_xp, **given(character)}))
    return play.create(CastMember(campaign=play.campaign, character=made, **cast))
