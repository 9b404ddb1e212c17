"""Changing the parties, in mid-fight or in a prepared encounter."""

from django import forms

from campaigns.d20.stage import mustering, party_names
from campaigns.d20.stage.turns import leave_fight
from campaigns.engine.lines import Line
from campaigns.engine.mobs import names_by_mob
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import Chips, RowField, RowsField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import Fight, Party
from campaigns.scenes.cast import sight
from campaigns.scenes.cast.casting import bring_on_as, take_off
from campaigns.scenes.cast.forms import count_field
from campaigns.scenes.cast.joining import add_npcs
from campaigns.scenes.prep.scenes import fight_meant, roles_in, stand_aside
from characters.in_play.d20.board import Board, is_out
from rules.models.d20 import NpcTemplate

CHOSEN_OR_NEW = "Clear this name, or choose “A new party” above."


class ReinforceForm(CommandForm):
    heading = "Bring someone in"
    lede = "A template or a name is enough."
    submits = (Submit("Bring them in"),)
    short_fields = ("template", "count")
    field_order = ["template", "count"]
    more_fields = ("members", "alias", "hidden")
    more_label = "Someone already in the cast, or secrecy"
    takes_focus = False

    fight = RowField(mustering.fights_and_encounters, missing=mustering.OVER)
    template = RowField(choices.offered(NpcTemplate), blank="No template", widget=forms.Select)
    name = forms.CharField(label="Name", max_length=55, required=False)
    count = count_field()
    party = RowField(
        mustering.parties, blank="A new party", widget=Chips, missing=mustering.NO_PARTY
    )
    party_name = forms.CharField(
        label="A new party's name (optional)", max_length=60, required=False
    )
    members = RowsField(choices.everyone, label="From the cast", required=False)
    alias = forms.CharField(label="Shown to Players as", max_length=55, required=False)
    hidden = TickField(label="Hidden from the Players")

    def prepare(self) -> None:
        board = Board(self.state, self.row("fight"))
        self.initial.update(count=1, party=self.initial.get("party", ""))
        self.narrow("party", board.parties)
        if board.prepared:
            self.heading, self.submits = f"Add to {board.fight.name}", (Submit("Add"),)
            self.fields["hidden"].label = "Stay hidden when it starts"
        outside = [member for member in self.state.members if not board.has(member)]
        self.narrow("members", [m for m in outside if not (board.prepared and m.is_lead)])

    def clean(self) -> None:
        if not any(self.cleaned_data.get(name) for name in ("template", "name", "members")):
            self.add_error("template", "Choose a template, type a name, or pick from the cast.")
        self.not_both("party", "party_name", CHOSEN_OR_NEW)


@command(ReinforceForm, director_only=True)
def reinforce(
    play: Play,
    *,
    fight: Fight,
    template: NpcTemplate | None,
    name: str,
    count: int | None,
    party: Party | None,
    party_name: str,
    members: list[CastMember],
    alias: str,
    hidden: bool,
) -> None:
    board = Board(play.state, fight)
    scene = board.scene
    if board.prepared and hidden and party and not party.lurks:
        raise Refusal("Whoever stays hidden when an encounter starts needs a hidden party.")
    hidden = hidden or bool(party and scene and board.is_hidden(party))
    npcs = [member for member in members if not member.is_lead]
    if scene:
        sight.hide(play, npcs if hidden else [])
        bring_on_as(play, scene, {each: alias if each in npcs else "" for each in members})
    if template or name:
        unseen = hidden or board.prepared
        company = [*board.members, *roles_in(play.state, fight.prepared_id)]
        members = members + add_npcs(
            play,
            template=template,
            name=name,
            count=count,
            scene=scene,
            alias=alias,
            hidden=unseen,
            company=company if board.prepared else None,
        )
    if party is None:
        party = mustering.add_party(play, board, members, party_name)
        play.update(party, lurks=hidden and board.prepared)
    _join(play, board, party, members)
    for member in npcs if board.prepared else ():
        play.update(board.combatants[member.pk], enters_as=alias)


def _join(play: Play, board: Board, party: Party, members: list[CastMember]) -> None:
    was_hidden = board.is_hidden(party)
    mustering.enlist(play, board, party, members)
    if was_hidden:
        party_names.present(play, board, party)
    for hidden in (False, True):
        if group := [member for member in members if member.hidden == hidden]:
            names = ", ".join(names_by_mob(member.shown_name for member in group))
            joins = "joins the fight" if names == party.name else f"now includes {names}"
            play.log(Line(party.name, joins, minor=True), about=group, secret=board.prepared)


class FighterForm(CommandForm):
    member = RowField(choices.whole_cast, missing=choices.NOT_IN_CAST)
    fight = RowField(mustering.fights_and_encounters, missing=mustering.OVER, required=False)


class ChangeSideForm(FighterForm):
    submits = (Submit("Change side"),)
    takes_focus = False

    party = RowField(
        mustering.parties, blank="A new party", widget=Chips, missing=mustering.NO_PARTY
    )
    party_name = forms.CharField(
        label="A new party's name (optional)", max_length=60, required=False
    )

    def prepare(self) -> None:
        member = self.row("member")
        self.heading = f"{member.character.name} changes side"
        self.narrow("party", _board_of(self.state, member, *self.chosen("fight")).parties)

    def clean(self) -> None:
        self.not_both("party", "party_name", CHOSEN_OR_NEW)


def _board_of(state: TableState, member: CastMember, fight: Fight | None = None) -> Board:
    boards = (Board(state, each) for each in ([fight] if fight else state.rows(Fight)))
    return fight_meant(member, {board: board.prepared for board in boards if board.has(member)})


@command(ChangeSideForm, director_only=True)
def change_side(
    play: Play, *, member: CastMember, fight: Fight | None, party: Party | None, party_name: str
) -> None:
    board = _board_of(play.state, member, fight)
    lurks = board.prepared and board.party_of(member).lurks
    if party is None:
        name = party_name or (member.shown_name if member.is_lead else "")
        party = mustering.add_party(play, board, [member], name)
        play.update(party, lurks=lurks)
    elif lurks and not party.lurks:
        play.warn(f"{member.character.name} would no longer stay hidden when it starts.")
    _join(play, board, party, [member])


class SendOffForm(FighterForm):
    heading = "Take them out of the fight"
    submits = (Submit("Take them out"),)


@command(SendOffForm, director_only=True)
def send_off(play: Play, *, member: CastMember, fight: Fight | None) -> None:
    board = _board_of(play.state, member, fight)
    play.log(Line(member.shown_name, "leaves the fight"), about=[member], secret=board.prepared)
    _take_out(play, board, member)


def _take_out(play: Play, board: Board, member: CastMember) -> None:
    leave_fight(play, board, member)
    stand_aside(play, board.fight.prepared_id, member)


class PartyForm(CommandForm):
    heading = "This party"

    party = RowField(mustering.parties, missing=mustering.NO_PARTY)


class RemovePartyForm(PartyForm):
    flees = TickField(label="They leave the Scene too")


@command(RemovePartyForm, director_only=True)
def remove_party(play: Play, *, party: Party, flees: bool) -> None:
    board = mustering.board_of_party(play.state, party)
    secret = board.prepared or board.is_hidden(party)
    play.log(Line(party.name, "· fled the Scene" if flees else "· out of the fight"), secret=secret)
    members = board.members_of(party)
    for member in members:
        _take_out(play, board, member)
    if flees and board.scene:
        take_off(play, board.scene, [each for each in members if not is_out(play.state, each)])


class ReorderForm(PartyForm):
    later = TickField(label="Later, rather than earlier")


@command(ReorderForm, director_only=True)
def reorder_party(play: Play, *, party: Party, later: bool) -> None:
    board = mustering.board_of_party(play.state, party)
    parties = board.parties
    place = parties.index(party) + (1 if later else -1)
    if not 0 <= place < len(parties):
        raise Stale(f"{party.name} already acts {'last' if later else 'first'}.")
    other, position = parties[place], party.position
    play.update(party, position=other.position)
    play.update(other, position=position)
    line = Line(
        party.name, f"· now {'after' if later else 'before'} {other.name}", minor=True, chore=True
    )
    play.log(line, secret=board.prepared or board.is_hidden(party) or board.is_hidden(other))


class HidePartyForm(PartyForm):
    hidden = TickField(label="Hidden from the Players")


@command(HidePartyForm, director_only=True)
def hide_party(play: Play, *, party: Party, hidden: bool) -> None:
    board = mustering.board_of_party(play.state, party)
    members = board.members_of(party)
    if hidden and (party.for_leads or any(member.is_lead for member in members)):
        raise Refusal("A party with Leads in it cannot be hidden from the Players.")
    if board.prepared:
        play.update(party, lurks=hidden)
        what = "· will stay hidden" if hidden else "· will be seen"
        play.log(Line(party.name, what, minor=True, chore=True), secret=True)
        return
    was_hidden = board.is_hidden(party)
    if hidden:
        sight.hide(play, members)
    else:
        party_names.keep_typed_name(play, board, party)
        sight.show(play, members)
    play.log(
        Line(party.name, "· gone from sight" if hidden else "· revealed"),
        secret=hidden and was_hidden,
    )


class RenamePartyForm(PartyForm):
    heading = "Rename the party"

    name = forms.CharField(max_length=60)

    def prepare(self) -> None:
        self.initial["name"] = self.row("party").name


@command(RenamePartyForm, director_only=True)
def rename_party(play: Play, *, party: Party, name: str) -> None:
    board = mustering.board_of_party(play.state, party)
    line = Line(party.name, f"· now called {name}", minor=True, chore=True)
    secret = board.prepared or board.is_hidden(party)
    play.log(line, secret=secret)
    play.update(party, name=name, unnamed=False, seen=not secret)
