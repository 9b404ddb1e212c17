"""Scenes prepared in secret. The ruleset adds whatever else one may hold: a fight, loot."""

from dataclasses import replace
from typing import Any, TypeVar

from campaigns.engine.registry import Hook
from campaigns.engine.rulesets import Entrance
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, RowsField, WritingField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command, to_the_table
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import CastMember, PreparedRole, PreparedScene, Scene
from campaigns.scenes.backdrops.forms import NewSceneForm, hang_picture
from campaigns.scenes.cast.casting import bring_on_prepared
from campaigns.scenes.commands import begin_scene
from campaigns.scenes.desk.places import bring_along, leave_over
from campaigns.scenes.places.forms import PlacedForm, move, with_place

Board = TypeVar("Board")

# Called with a prepared Scene and the Scene that it has become.
when_started: Hook[[Play, PreparedScene, Scene], None] = Hook()

_npcs = choices.members(lambda viewer, member: member.in_play and not member.is_lead, offstage=True)


def roles_in(state: TableState, prepared_id: int | None) -> dict[CastMember, PreparedRole]:
    """Without anyone who has since died or left the cast."""
    roles = {
        row.member_id: row for row in state.rows(PreparedRole) if row.prepared_id == prepared_id
    }
    return {each: roles[each.pk] for each in state.among(CastMember, roles) if each.in_play}


def whole_cast_of(state: TableState, prepared: PreparedScene) -> dict[CastMember, Entrance]:
    """The NPCs of a prepared Scene, including those who are only in its fight."""
    cast = state.ruleset.prepared_cast(state, prepared)
    for member in roles_in(state, prepared.pk):
        cast.setdefault(member, Entrance())
    return _with_lurkers(state, prepared.pk, cast)


def cast_of_fight(
    state: TableState, prepared_id: int | None, placed: dict[CastMember, Entrance]
) -> dict[CastMember, Entrance]:
    """Those with a place in a prepared fight, and all of its Scene's cast but the onlookers."""
    roles = roles_in(state, prepared_id)
    foes = {member: Entrance() for member, role in roles.items() if not role.looks_on}
    return _with_lurkers(state, prepared_id, foes | placed)


def _with_lurkers(
    state: TableState, prepared_id: int | None, cast: dict[CastMember, Entrance]
) -> dict[CastMember, Entrance]:
    """Whoever stays hidden in a prepared Scene does so in its fight, even one started alone."""
    lurking = {member for member, role in roles_in(state, prepared_id).items() if role.lurks}
    return {
        member: replace(entrance, lurks=entrance.lurks or member in lurking)
        for member, entrance in cast.items()
    }


def stand_aside(play: Play, prepared_id: int | None, member: CastMember) -> None:
    """One who is taken out of a prepared fight must not come back in with its Scene's cast."""
    if role := roles_in(play.state, prepared_id).get(member):
        play.update(role, looks_on=True)


def fight_meant(member: CastMember, prepared: dict[Board, bool]) -> Board:
    """The fight that a command means: the one under way, or else the only prepared one.

    `prepared` has every fight that the Character is in, and whether it is still only prepared.
    """
    meant = [board for board in prepared if not prepared[board]] or list(prepared)
    if not meant:
        raise Stale(f"{member.character.name} is not in that fight.")
    if len(meant) > 1:
        raise Refusal(f"{member.character.name} is in several prepared fights. Say which.")
    return meant[0]


class PrepareSceneForm(PlacedForm):
    heading = "Prepare a Scene"
    lede = "Players see none of it until you start it."
    submits = (Submit("Prepare it"),)
    more_fields = ("lurking",)
    more_label = "Anyone lying in wait?"

    description = WritingField(label="What the Players will see (optional)")
    cast = RowsField(
        _npcs,
        label="NPCs who enter",
        required=False,
        missing=choices.NOT_IN_CAST,
        help_text="Any who are hidden now are revealed when it starts.",
    )
    lurking = RowsField(
        _npcs, label="NPCs who are there, but hidden", required=False, missing=choices.NOT_IN_CAST
    )


class NewPreparedForm(PrepareSceneForm, NewSceneForm):
    """Only a new one has the backdrop's fields. Later it has a dialog for them."""


@command(NewPreparedForm, director_only=True)
def prepare_scene(
    play: Play,
    *,
    cast: list[CastMember],
    lurking: list[CastMember],
    picture: bytes | None,
    **columns: Any,
) -> None:
    prepared = PreparedScene(campaign=play.campaign, **with_place(columns))
    prepared.position = max((row.position + 1 for row in play.state.rows(PreparedScene)), default=0)
    _recast(play, play.create(prepared), cast, lurking)
    log_prep(play, f"prepares {prepared.title}")
    hang_picture(play, prepared, picture)


def _recast(
    play: Play, prepared: PreparedScene, cast: list[CastMember], lurking: list[CastMember]
) -> None:
    roles = roles_in(play.state, prepared.pk)
    for member in dict.fromkeys([*roles, *cast, *lurking]):
        if member not in roles:
            play.create(PreparedRole(prepared=prepared, member=member, lurks=member in lurking))
        elif member in (*cast, *lurking):
            play.update(roles[member], lurks=member in lurking)
        else:
            play.archive(roles[member])


def _casting(state: TableState, prepared: PreparedScene) -> dict[str, list[CastMember]]:
    roles = roles_in(state, prepared.pk)
    return {"cast": list(roles), "lurking": [each for each, role in roles.items() if role.lurks]}


class PreparedForm(CommandForm):
    heading = "This prepared Scene"

    prepared = RowField(choices.prepared_scenes, missing=choices.STARTED)


class EditPreparedForm(PrepareSceneForm, PreparedForm, EditForm):
    heading = "Edit the prepared Scene"
    submits = (Submit("Save"),)

    def current(self) -> dict[str, Any]:
        row = self.row("prepared")
        words = {"title": row.title, "description": row.description}
        return {**words, "place": self.place_now(row), **_casting(self.state, row)}


@command(EditPreparedForm, director_only=True)
def edit_prepared_scene(play: Play, *, prepared: PreparedScene, edits: dict[str, Any]) -> None:
    before = _casting(play.state, prepared)
    cast, lurking = (edits.pop(name, before[name]) for name in ("cast", "lurking"))
    unticked = [member for member in before["cast"] if member not in cast]
    _recast(play, prepared, cast, [member for member in lurking if member not in unticked])
    play.update(prepared, **{name: edits[name] for name in edits if name != "place"})
    if play.changes:
        log_prep(play, f"changes the prepared {prepared.title}")
    if "place" in edits:
        move(play, prepared, edits["place"])


def _unplaced(state: TableState, prepared: PreparedScene) -> dict[CastMember, PreparedRole]:
    placed = state.ruleset.prepared_cast(state, prepared)
    return {each: role for each, role in roles_in(state, prepared.pk).items() if each not in placed}


class ChooseFightersForm(PreparedForm):
    heading = "Who fights?"
    lede = "Those whom you untick are in the Scene, and look on."

    fighters = RowsField(
        _npcs,
        label="In the fight",
        required=False,
        missing=choices.NOT_IN_CAST,
        help_text="Anyone whom you added to the fight itself is in it, and is not listed.",
    )

    def prepare(self) -> None:
        roles = _unplaced(self.state, self.row("prepared"))
        self.narrow("fighters", roles)
        self.initial["fighters"] = [each.pk for each, role in roles.items() if not role.looks_on]


@command(ChooseFightersForm, director_only=True)
def choose_fighters(play: Play, *, prepared: PreparedScene, fighters: list[CastMember]) -> None:
    for member, role in _unplaced(play.state, prepared).items():
        play.update(role, looks_on=member not in fighters)
    if play.changes:
        log_prep(play, f"changes who fights in {prepared.title}")


@command(PreparedForm, director_only=True)
def discard_prepared_scene(play: Play, *, prepared: PreparedScene) -> None:
    """Its NPCs stay in the cast, and what lay on its desk is left over."""
    log_prep(play, f"discards {prepared.title}")
    play.state.ruleset.discard_prepared(play, prepared)
    leave_over(play, prepared)
    _archive(play, prepared)


def _archive(play: Play, prepared: PreparedScene) -> None:
    for role in play.state.rows(PreparedRole):
        if role.prepared_id == prepared.pk:
            play.archive(role)
    play.archive(prepared)


class StartPreparedForm(PreparedForm):
    submits = (Submit("Start the Scene"),)

    leads = RowsField(
        choices.leads,
        label="With",
        required=False,
        missing=choices.NOT_IN_CAST,
        help_text="Leave some out to split the party.",
    )

    def prepare(self) -> None:
        self.heading = f"Start {self.row('prepared').title}"
        self.initial["leads"] = [lead.pk for lead in self.state.leads]


@command(StartPreparedForm, director_only=True, then=to_the_table)
def start_prepared_scene(play: Play, *, prepared: PreparedScene, leads: list[CastMember]) -> None:
    """With no Leads named, all come."""
    npcs = whole_cast_of(play.state, prepared)
    carried = ("title", "description", "place_id", *prepared.CHOSEN)
    columns = {name: getattr(prepared, name) for name in carried}
    scene = begin_scene(play, leads or play.state.leads, **columns)
    bring_on_prepared(play, scene, npcs)
    play.state.ruleset.start_prepared(play, prepared, scene)
    bring_along(play, prepared, scene)
    when_started.run(play.campaign, play, prepared, scene)
    _archive(play, prepared)
