from collections.abc import Iterator

from django import forms

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import Chips, RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import PropReach
from characters.equipment.props.reaches import reaches_by
from characters.in_play.acting import must_be_up
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Prop
from rules.text import fold

KEPT = Prop.State.KEPT
NOT_THEIRS = "That is not a Prop of a Lead that you play."

_own_leads = choices.members(
    lambda viewer, member: member.is_lead and member.in_play and viewer.acts_for(member)
)


def _own_props(state: TableState, viewer: Viewer) -> Iterator[tuple[Prop, str]]:
    owners = {member.character_id for member in state.all_leads if viewer.acts_for(member)}
    return ((prop, prop.name) for prop in state.rows(Prop) if prop.character_id in owners)


class ReachForm(CommandForm):
    heading = "Reach for a Prop"
    lede = "A simple thing, such as rope or a candle. One in each Scene."
    submits: tuple[Submit, ...] = (Submit("Reach for it"),)

    member = RowField(_own_leads, label="Who", missing=choices.NOT_YOURS, widget=Chips)
    name = forms.CharField(label="What is it?", max_length=60, required=False)
    origin = forms.CharField(label="How did you come by it?", max_length=200, required=False)
    prop = RowField(_own_props, required=False, missing=NOT_THEIRS)

    def prepare(self) -> None:
        self.choose_only_one("member")
        field = self.fields["member"]
        assert isinstance(field, RowField)
        member = field.get(str(self["member"].value()))
        if member is None:
            return
        self.fields["member"].widget = forms.HiddenInput()
        if reaches_by(self.state, member):
            self.lede = f"Prop used: {member.shown_name} gets another in the next Scene."
        known = [prop for prop in sheet_of(self.state, member).dossier.props if prop.state == KEPT]
        self.submits += tuple(Submit(p.name, "prop", str(p.pk), "again", style="") for p in known)

    def clean(self) -> None:
        prop, name = self.cleaned_data.get("prop"), self.cleaned_data.get("name")
        if not (self.errors or prop or name):
            self.add_error("name", "Name the Prop.")
        elif prop and name and fold(name) != fold(prop.name):
            self.add_error("name", f"Press “Reach for it” for this, or clear it for {prop.name}.")


@command(ReachForm)
def reach_for_prop(
    play: Play, *, member: CastMember, name: str, origin: str, prop: Prop | None
) -> None:
    known, scene = sheet_of(play.state, member).dossier.props, play.state.scene_of(member)
    if prop and prop not in known:
        raise Refusal(f"{prop.name} is not {member.shown_name}'s Prop.")
    prop = prop or next((each for each in known if fold(each.name) == fold(name)), None)
    must_be_up(play, member)
    play.rule(scene, f"Props are reached for in a Scene, and {member.shown_name} is not in one.")
    play.rule(
        not reaches_by(play.state, member),
        f"One Prop in each Scene: {member.shown_name}'s Player has already reached for one.",
    )
    if prop:
        play.rule(
            prop.state == KEPT,
            f"{prop.name} is {prop.state}, until a Respite or until the Director releases it.",
        )
        play.update(prop, state=KEPT)
    else:
        play.rule(origin, f"This Prop is new: say how {member.shown_name} came by it.")
        prop = play.create(Prop(character=member.character, name=name, origin=origin))
    if scene:
        play.create(PropReach(scene=scene, member=member, prop=prop))
    what = f"reaches for a Prop: {prop.name}"
    line = Line(member.shown_name, what, quote=origin, details=play.on_behalf_of(member))
    play.log(line, about=[member])


def _reaches(state: TableState, viewer: Viewer) -> Iterator[tuple[PropReach, str]]:
    reaches = state.rows(PropReach)
    return ((reach, "") for reach in reaches if state.find(CastMember, reach.member_id))


class VetoForm(CommandForm):
    heading = "Veto a Prop"
    submits = (Submit("Veto it"),)

    reach = RowField(_reaches, missing="That Prop has been vetoed, or its Scene has ended.")


@command(VetoForm, director_only=True)
def veto_prop(play: Play, *, reach: PropReach) -> None:
    """The Player may reach again. The Prop is forgotten, unless it has been used before."""
    member = play.state.member(reach.member_id)
    prop = next(prop for prop in play.state.rows(Prop) if prop.pk == reach.prop_id)
    play.archive(reach)
    used_now = any(other.prop_id == prop.pk for other in play.state.rows(PropReach))
    if not (used_now or PropReach.objects.filter(prop=prop.pk, scene__ended=True).exists()):
        play.archive(prop)
    details = (f"{member.shown_name} may reach for another.",)
    play.log(Line(play.seat.name, f"vetoes the Prop {prop.name}", details=details), about=[member])


class PropForm(CommandForm):
    heading = "Release a Prop"

    prop = RowField(_own_props, missing=NOT_THEIRS)


class LoseForm(PropForm):
    heading = "A Prop is lost or broken"

    how = forms.ChoiceField(
        choices=[(each.value, each.label) for each in Prop.State if each != KEPT], widget=Chips
    )


@command(LoseForm)
def lose_prop(play: Play, *, prop: Prop, how: str) -> None:
    if prop.state != KEPT:
        raise Stale(f"{prop.name} is already {prop.state}.")
    play.update(prop, state=how)
    member = play.state.owner(prop.character_id)
    verb = "loses" if how == Prop.State.LOST else "breaks"
    play.log(Line(member.shown_name, f"{verb} a Prop: {prop.name}", minor=True), about=[member])


@command(PropForm, director_only=True)
def release_prop(play: Play, *, prop: Prop) -> None:
    if prop.state == KEPT:
        raise Stale(f"{prop.name} is neither lost nor broken.")
    play.update(prop, state=KEPT)
    member = play.state.owner(prop.character_id)
    line = Line(member.shown_name, f"may reach for {prop.name} again", minor=True, chore=True)
    play.log(line, about=[member])
