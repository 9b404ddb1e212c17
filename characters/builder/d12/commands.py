"""The builder's choices. In play, the same commands are the GM's."""

from typing import ClassVar

from django import forms

from campaigns.engine.lines import Line
from campaigns.engine.runner import choices
from campaigns.engine.runner.entry_chips import EntryField
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import confide, explained
from campaigns.models import CastMember, Seat
from characters.builder.commands import the_builder
from characters.builder.d12.allowance import slot_for, unchosen
from characters.builder.d12.enlisting import copy_ready_made, enlist
from characters.builder.forms import BeginForm
from characters.builder.leads import first_name, is_unnamed, seat_for, take_the_stage
from characters.derived.d12 import kit
from characters.in_play.d12.marks import Mark
from characters.in_play.d12.state import sheet_of
from rules.models.d12 import D12Skill, ReadyMadeCharacter, Tactic, Weapon
from rules.resolvers.wording import counted

_outfitted = choices.members(lambda viewer, each: viewer.acts_for(each) and each.is_lead)


@command(BeginForm, then=the_builder)
def begin_lead(
    play: Play, *, seat: Seat | None = None, ready_made: ReadyMadeCharacter | None, adjust: bool
) -> None:
    seat = seat_for(play, seat)
    name = first_name(play.state, seat, ready_made)
    member = enlist(play, {"name": name, "is_lead": True, "building": True}, seat=seat)
    if ready_made:
        copy_ready_made(play, member, ready_made)
    if adjust or is_unnamed(play.state, member) or unchosen(sheet_of(play.state, member)):
        confide(play, member, "enters the builder")
    else:
        take_the_stage(play, member)


class KitForm(CommandForm):
    member = RowField(_outfitted, missing=choices.NOT_YOURS)

    def prepare(self) -> None:
        if not (self.viewer.is_director or self.row("member").character.building):
            raise Forbidden("Once a Character is in play, only the GM changes what they have.")


class TakeForm(KitForm):
    submits = (Submit("Grant it"),)
    noun: ClassVar[str]

    def prepare(self) -> None:
        super().prepare()
        self.heading = f"A {self.noun} for {self.row('member').character.name}"

    def draw(self) -> None:
        name, held = self.noun.lower(), kit.pieces(sheet_of(self.state, self.row("member")))
        self.narrow(
            name, [each for each in self._row_field(name).rows.values() if each not in held]
        )


class WeaponForm(TakeForm):
    noun = "weapon"
    lede = "It takes the place of the one that they hold."

    weapon = EntryField(Weapon)


class SkillForm(TakeForm):
    noun = "Skill"

    skill = EntryField(D12Skill)


class TacticForm(TakeForm):
    noun = "Tactic"

    tactic = EntryField(Tactic)


@command(WeaponForm)
def take_weapon(play: Play, *, member: CastMember, weapon: Weapon) -> None:
    _take(play, member, weapon, "takes up")


@command(SkillForm)
def learn_skill(play: Play, *, member: CastMember, skill: D12Skill) -> None:
    _take(play, member, skill, "learns")


@command(TacticForm)
def learn_tactic(play: Play, *, member: CastMember, tactic: Tactic) -> None:
    _take(play, member, tactic, "learns")


def _take(play: Play, member: CastMember, piece: kit.Piece, verb: str) -> None:
    sheet, slot = sheet_of(play.state, member), slot_for(piece)
    if piece in kit.pieces(sheet):
        raise Stale(f"{member.shown_name} already has {piece.name}.")
    if member.character.building and not isinstance(piece, Weapon):
        most = counted(slot.most, slot.noun)
        play.rule(slot.left(sheet), f"A new Character has {most}. Put one back first.")
    before = sheet.presence.value
    kit.take(play, sheet, piece)
    _tell(play, member, f"{verb} {piece.name}", before)


class GiveUpForm(KitForm):
    heading = "Give this up"
    submits = (Submit("Give it up"),)

    piece = forms.CharField(widget=forms.HiddenInput)


@command(GiveUpForm)
def give_up(play: Play, *, member: CastMember, piece: str) -> None:
    """`piece` is the key of a weapon, Skill or Tactic."""
    sheet = sheet_of(play.state, member)
    held = next((each for each in kit.pieces(sheet) if each.key == piece), None)
    if held is None:
        raise Stale(f"{member.shown_name} no longer has that.")
    before = sheet.presence.value
    kit.give_up(play, sheet, held)
    _tell(play, member, f"gives up {held.name}", before)


def _tell(play: Play, member: CastMember, what: str, presence_before: int) -> None:
    if member.character.building:
        confide(play, member, what)
        return
    now = sheet_of(play.state, member).presence.value
    shift = [f"Presence {presence_before} → {now}."] if now != presence_before else []
    play.log(
        explained(Line(member.shown_name, what, mark=Mark.GRANT), member, shift), about=[member]
    )
