"""The builder's steps. Skills are chosen with `unlock` and `drop_skill`, as in a Respite."""

from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import confide
from campaigns.models import CastMember, Seat
from characters.builder.commands import the_builder
from characters.builder.d20 import forms
from characters.builder.d20.leads import new_lead
from characters.builder.leads import first_name, is_unnamed, seat_for, take_the_stage
from characters.derived.d20.outfitting import wield_sensibly
from characters.derived.d20.unlocks import Eligibility, faults
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item, Unlock
from rules.models.d20 import Equipment, ReadyMadeLead, Species
from rules.resolvers.d20.gear import Rarity
from rules.resolvers.d20.stats import STARTING, STARTING_ITEMS, Capacity


@command(forms.BeginForm, then=the_builder)
def begin_lead(
    play: Play, *, seat: Seat | None = None, ready_made: ReadyMadeLead | None, adjust: bool
) -> None:
    seat = seat_for(play, seat)
    name = first_name(play.state, seat, ready_made)
    member = new_lead(play, seat, {"name": name, "building": True})
    if ready_made:
        _copy(play, member, ready_made)
    if ready_made and not adjust and _needs_nothing_more(play, member):
        take_the_stage(play, member)
    else:
        confide(play, member, "enters the builder")


def _copy(play: Play, member: CastMember, ready_made: ReadyMadeLead) -> None:
    character = member.character
    copied = ("species_id", "pronouns", "look", "story")
    play.update(character, **{name: getattr(ready_made, name) for name in copied})
    for skill in ready_made.skills.all():
        play.create(Unlock(character=character, skill_id=skill.pk, xp_paid=skill.xp_cost))
    for equipment in ready_made.equipment.all():
        play.create(Item(character=character, equipment_id=equipment.pk))
    wield_sensibly(play, sheet_of(play.state, member))


def _needs_nothing_more(play: Play, member: CastMember) -> bool:
    """A ready-made Lead is written for the book's XP. With more or less, there are choices left."""
    sheet = sheet_of(play.state, member)
    richer = member.character.base_xp + sheet.dossier.awarded > STARTING[Capacity.XP]
    unspent = richer and Eligibility(sheet).can_spend()
    return not (is_unnamed(play.state, member) or unspent or faults(sheet))


@command(forms.SpeciesForm)
def choose_species(play: Play, *, member: CastMember, species: Species) -> None:
    """Skills that no longer fit are kept and flagged, so that trying a Species loses nothing."""
    play.update(member.character, species_id=species.pk)
    wield_sensibly(play, sheet_of(play.state, member))
    confide(play, member, f"takes the Species {species}")


@command(forms.PackItemForm)
def pack_item(play: Play, *, member: CastMember, equipment: Equipment) -> None:
    play.rule(equipment.rarity == Rarity.COMMON, "A new Lead takes only Common items.")
    room = len(sheet_of(play.state, member).inventory) < STARTING_ITEMS
    play.rule(room, f"A new Lead takes at most {STARTING_ITEMS} items. Put one back first.")
    play.create(Item(character=member.character, equipment_id=equipment.pk))
    wield_sensibly(play, sheet_of(play.state, member))
    confide(play, member, f"packs {equipment}")


@command(forms.UnpackItemForm)
def unpack_item(play: Play, *, member: CastMember, item: Item) -> None:
    packed = next(
        (each for each in sheet_of(play.state, member).inventory if each.item == item), None
    )
    if packed is None:
        raise Stale("That is not among their Equipment.")
    play.archive(item)
    wield_sensibly(play, sheet_of(play.state, member))
    confide(play, member, f"puts back {packed.name}")
