"""Starting Stage Play, ending a turn, and ending the fight."""

from typing import Any

from django import forms

from campaigns.d20.attacks.strikes import AttackFacts, Volley
from campaigns.d20.stage import mustering
from campaigns.d20.stage.party_names import natural_parties
from campaigns.d20.stage.turns import call_off, pass_turn
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner import choices
from campaigns.engine.runner.cautions import cautioning
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import RowField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden, Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember, Scene
from campaigns.models.d20 import Fight
from campaigns.scenes.cast.forms import count_field
from campaigns.scenes.cast.joining import add_npcs
from campaigns.scenes.commands import ENDED
from characters.in_play.d20.board import Board, is_out
from rules.models.d20 import NpcTemplate
from rules.resolvers.wording import listed

Lineup = list[tuple[str, list[CastMember]]]


class StartFightForm(CommandForm):
    heading = "Stage Play"
    preface = "campaigns/d20/stage/prepared.html"
    submits = (Submit("Start in this order"), Submit("Leads first", "leads_first", "on", style=""))
    short_fields: tuple[str, ...] = ("template", "count")
    more_label = "Bring in someone new"
    takes_focus = False

    scene = RowField(open_scenes, missing=ENDED)
    leads_first = TickField()
    template = RowField(
        choices.offered(NpcTemplate),
        label="Bring in",
        blank="Nobody",
        widget=forms.Select,
        missing=choices.NOT_OFFERED,
    )
    count = count_field()
    newcomer = forms.CharField(label="And one more, by name", max_length=55, required=False)

    def prepare(self) -> None:
        self.choose_only_one("scene")
        self.scene_id = self.row("scene").pk
        self.encounters = [(f.pk, f.name) for f in self.state.rows(Fight) if not f.scene_id]
        cast = [each for each in self.state.cast_of(self.row("scene")) if each.in_play]
        # The hidden are offered a name of their own, as sharing one would merge two parties.
        self.groups = [
            (f"Hidden {name}"[:60] if members[0].hidden else name, members)
            for name, members in natural_parties(m for m in cast if not is_out(self.state, m))
        ]
        for place, (name, members) in enumerate(self.groups, 1):
            self._ask_about(place, name, members)
        if not all(members[0].is_lead for _, members in self.groups):
            self.more_fields = ("template", "count", "newcomer")

    def _ask_about(self, place: int, name: str, members: list[CastMember]) -> None:
        party, order = f"party_{members[0].pk}", f"order_{members[0].pk}"
        names = [member.character.name for member in members]
        many = len(names) > 2 and not members[0].is_lead
        label = f"{names[0]} and {len(names) - 1} more" if many else listed(names)
        label += " (hidden)" if members[0].hidden else ""
        places = [(n, n) for n in range(1, len(self.groups) + 1)]
        self.fields[party] = forms.CharField(label=label, max_length=60, required=False)
        self.fields[order] = forms.TypedChoiceField(
            label="Acts", choices=places, coerce=int, required=False
        )
        if len(places) == 1:
            self.fields[order].widget = forms.HiddenInput()
        self.initial.update({party: name, order: place})
        self.short_fields = (*self.short_fields, party, order)

    def arguments(self) -> dict[str, Any]:
        """Groups given the same name are one party, and a blank name stays out of it."""
        placed = []
        for place, (name, members) in enumerate(self.groups, 1):
            key = f"party_{members[0].pk}"
            name = self.cleaned_data[key] if key in self.data else name
            late = self.cleaned_data["leads_first"] and not members[0].is_lead
            order = self.cleaned_data[f"order_{members[0].pk}"] or place
            placed.append(((late, order, place), name, members))
        parties: dict[str, list[CastMember]] = {}
        for _, name, members in sorted(placed, key=lambda each: each[0]):
            parties.setdefault(name, []).extend(members)
        parties.pop("", None)
        stand_ins = {name for name, members in self.groups if members[0].hidden}
        lineup = [("" if name in stand_ins else name, group) for name, group in parties.items()]
        rest = {name: self.cleaned_data[name] for name in self.base_fields}
        return {**rest, "lineup": lineup}


@command(StartFightForm, director_only=True)
def start_fight(
    play: Play,
    *,
    scene: Scene,
    lineup: Lineup,
    leads_first: bool,
    template: NpcTemplate | None,
    count: int | None,
    newcomer: str,
) -> None:
    """Those brought in are parties of their own, and act first unless the Leads do."""
    must_have_no_fight(play, scene)
    groups = [add_npcs(play, template=template, count=count, scene=scene)] if template else []
    groups += [add_npcs(play, name=newcomer, scene=scene)] if newcomer else []
    arrivals = [("", group) for group in groups]
    lineup = lineup + arrivals if leads_first else arrivals + lineup
    if not lineup:
        raise Refusal("Stage Play needs at least one party. Bring someone into the Scene first.")
    board = Board(play.state, play.create(Fight(campaign=play.campaign, scene=scene)))
    for name, members in lineup:
        mustering.enlist(play, board, mustering.add_party(play, board, members, name), members)
    raise_curtain(play, board, scene)


def must_have_no_fight(play: Play, scene: Scene) -> None:
    if Board.in_scene(play.state, scene):
        raise Stale("This Scene is already in Stage Play.")


def raise_curtain(play: Play, board: Board, scene: Scene) -> None:
    play.scene = scene
    _leave_out_the_fallen(play, board)
    names = tuple(party.name for party in board.parties if not board.is_hidden(party))
    order = (f"{' → '.join(names)}.",) if names else ()
    play.log(Line("Stage Play", "begins", details=order, kind=LineKind.FIGHT, names=names))
    pass_turn(play, board)


def _leave_out_the_fallen(play: Play, board: Board) -> None:
    """A foe may have been put Out since the encounter was prepared."""
    for member in board.members:
        if is_out(play.state, member):
            party = board.party_of(member)
            play.archive(board.combatants[member.pk])
            if not board.members_of(party):
                play.archive(party)
            line = Line(member.shown_name, "is Out, and stays out of the fight")
            play.log(line, about=[member], secret=True)


class EndTurnForm(CommandForm):
    heading = "End the turn"
    submits = (Submit("End the turn"),)

    fight = RowField(mustering.fights, missing=mustering.OVER)
    turn = forms.IntegerField(widget=forms.HiddenInput)


@command(EndTurnForm)
def end_turn(play: Play, *, fight: Fight, turn: int) -> None:
    """A Player may end their own party's turn once nobody else has an Action waiting."""
    board = Board(play.state, fight)
    if turn != fight.turn:
        raise Stale("That turn has already ended.")
    if not play.seat.is_director:
        acting = [m for m in board.members if board.in_action(m) and not m.hidden]
        if not any(map(play.viewer.plays, acting)):
            raise Forbidden("Only the Director, or a Player In Action, can end the turn.")
        others = [
            m.shown_name for m in acting if board.actions_left(m) and not play.viewer.plays(m)
        ]
        play.rule(not others, f"Still to act: {', '.join(others)}.")
    hidden = _hidden_to_act(board)
    names = listed(member.character.name for member in hidden) if hidden else ""
    with cautioning(play, [f"Hidden, and yet to act: {names}."] if hidden else []):
        _must_be_settled(play, board)
    play.scene = board.scene
    pass_turn(play, board)
    if not play.seat.is_director:
        _keep_hidden_turns(play, board, hidden)


def _hidden_to_act(board: Board) -> list[CastMember]:
    hidden = (each for each in board.members if each.hidden and board.actions_left(each))
    return [each for each in hidden if not board.combatants[each.pk].actions_used]


def _keep_hidden_turns(play: Play, board: Board, hidden: list[CastMember]) -> None:
    """A Player cannot be asked to wait for them, so a hidden party stays In Action for now."""
    for member in hidden:
        party = board.party_of(member)
        kept = board.acts_unseen(party)
        if kept:
            play.update(party, in_action=True)
        what = "is still In Action" if kept else "has missed the turn"
        play.log(Line(member.shown_name, f"has not acted, and {what}"), about=[member])


def _must_be_settled(play: Play, board: Board) -> None:
    attacks = AttackFacts.cards(play.state)
    here = [card for card in attacks if card.member_id in board.combatants]
    # An attack between hidden Characters must not betray them. So it does not stop a Player, and a
    # Director who goes on is only warned, as an overruling would be logged.
    strikes = [each for card in here for each in Volley.on(play.state, card).strikes]
    involved = [play.state.member(pk) for each in strikes for pk in (each.attacker, *each.targets)]
    unsettled = "An attack is still being settled."
    play.rule(all(member.hidden for member in involved), unsettled)
    if involved and play.seat.is_director:
        play.warn(unsettled)


class EndFightForm(CommandForm):
    heading = "End Stage Play"
    submits = (Submit("End Stage Play"),)

    fight = RowField(mustering.fights, missing=mustering.OVER)


@command(EndFightForm, director_only=True)
def end_fight(play: Play, *, fight: Fight) -> None:
    """The Scene goes on."""
    board = Board(play.state, fight)
    _must_be_settled(play, board)
    play.scene = board.scene
    call_off(play, board)
