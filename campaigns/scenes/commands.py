from typing import Any

from django import forms
from django.db.models import Max

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner import choices
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import RowField, RowsField, WritingField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command, to_the_table
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Scene
from campaigns.scenes.backdrops.forms import NewSceneForm, hang_picture
from campaigns.scenes.cast.casting import bring_on, close_scene, take_off
from campaigns.scenes.places.forms import PlacedForm, move, with_place
from rules.secret_text import cut

ENDED = "That Scene has already ended."


class SceneForm(PlacedForm):
    description = WritingField(label="What the Players see (optional)")
    cast = RowsField(
        choices.everyone,
        required=False,
        missing=choices.NOT_IN_CAST,
        help_text="Leave some out to split the party. A Scene ends when the last of the party go.",
    )


class StartSceneForm(SceneForm, NewSceneForm):
    heading = "A new Scene"
    preface = "campaigns/scenes/prep/ready.html"
    submits = (Submit("Start the Scene"),)

    # The Leads that the dialog listed. A script sends none, and gets the cast that it names.
    listed = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self.prepared = [row for row, _ in choices.prepared_scenes(self.state, self.viewer)]
        self.takes_focus = not self.prepared
        self.initial["cast"] = [lead.pk for lead in self.state.leads]
        self.initial["listed"] = " ".join(map(str, self.initial["cast"])) or "nobody"

    def arguments(self) -> dict[str, Any]:
        """A Lead who joined while the dialog was open comes along, unless it splits the party."""
        arguments = dict(super().arguments())
        listed = arguments.pop("listed").split()
        left_out = [lead for lead in self.state.leads if lead not in arguments["cast"]]
        if listed and not any(str(lead.pk) in listed for lead in left_out):
            arguments["cast"] = [*arguments["cast"], *left_out]
        return arguments


@command(StartSceneForm, director_only=True, then=to_the_table)
def start_scene(
    play: Play, *, cast: list[CastMember], picture: bytes | None, **columns: Any
) -> None:
    hang_picture(play, begin_scene(play, cast, **with_place(columns)), picture)


def begin_scene(play: Play, cast: list[CastMember], **columns: Any) -> Scene:
    scene = Scene(campaign=play.campaign, number=_last_number(play.state) + 1, **columns)
    play.scene = play.create(scene)
    bring_on(play, scene, cast)
    who, what = f"Scene {scene.number}", f"begins: {scene.title}"
    quote, names = scene.description, (scene.title,)
    play.log(Line(who, what, quote, markdown=True, kind=LineKind.SCENE, names=names))
    return scene


def _last_number(state: TableState) -> int:
    """Old Scenes are only in the database, and those begun in a rehearsal only in the state."""
    stored = Scene.objects.filter(campaign=state.campaign).aggregate(last=Max("number", default=0))
    return max([int(stored["last"]), *(scene.number for scene in state.rows(Scene))])


class EditSceneForm(SceneForm, EditForm):
    heading = "Edit the Scene"

    scene = RowField(open_scenes, missing=ENDED)

    def current(self) -> dict[str, Any]:
        scene = self.row("scene")
        cast = [member for member in self.state.cast_of(scene) if member.in_play]
        words = {"title": scene.title, "description": scene.description}
        return {**words, "place": self.place_now(scene), "cast": cast}


@command(EditSceneForm, director_only=True)
def edit_scene(play: Play, *, scene: Scene, edits: dict[str, Any]) -> None:
    play.scene = scene
    present = [member for member in play.state.cast_of(scene) if member.in_play]
    cast = edits.pop("cast", present)
    if words := {name: edits[name] for name in edits if name != "place"}:
        _rewrite(play, scene, words)
    if "place" in edits:
        move(play, scene, edits["place"])
    leaving = [member for member in present if member not in cast]
    arriving = [member for member in cast if member not in present]
    take_off(play, scene, leaving)
    bring_on(play, scene, arriving)
    for members, what in ((leaving, "leaves"), (arriving, "enters")):
        for member in members:
            play.log(Line(member.shown_name, f"{what} {scene.title}"), about=[member])


def _rewrite(play: Play, scene: Scene, edits: dict[str, Any]) -> None:
    """Players are not told of a change to the description's secrets alone."""
    before = cut(scene.description)
    play.update(scene, **edits)
    shows = cut(scene.description) != before
    quote = scene.description if shows else ""
    who, what = f"Scene {scene.number}", f"changes: {scene.title}"
    line = Line(who, what, quote=quote, markdown=True, chore=not cut(quote))
    play.log(line, secret=not (shows or "title" in edits))


class EndSceneForm(CommandForm):
    heading = "End the Scene"
    submits = (Submit("End the Scene"),)

    scene = RowField(open_scenes, missing=ENDED)


@command(EndSceneForm, director_only=True)
def end_scene(play: Play, *, scene: Scene) -> None:
    play.scene = scene
    close_scene(play, scene)
