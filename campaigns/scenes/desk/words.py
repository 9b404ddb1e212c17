"""What a Director writes for a Scene: their own text, and passages to read aloud."""

from typing import Any

from campaigns.engine.lines import Line, LineKind, Voice
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.fields import WritingField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import DeskItem, Scene
from campaigns.models.desk import DeskKind
from campaigns.scenes.desk import places
from campaigns.scenes.desk.forms import ItemField, PlaceForm
from campaigns.scenes.desk.kinds import Face, desk_kind, opening_words
from campaigns.scenes.desk.places import Place
from rules import limits
from rules.secret_text import cut

_BOXES: dict[str, dict[str, Any]] = {
    DeskKind.TEXT: {"rows": 8, "max_length": limits.NOTES, "for_players": False},
    DeskKind.PASSAGE: {"rows": 6, "max_length": limits.TALK},
    DeskKind.CLUE: {"rows": 3, "max_length": limits.PROSE},
}


def _box(kind: str) -> WritingField:
    return WritingField(label=DeskKind(kind).label, required=True, **_BOXES[kind])


class OwnTextForm(PlaceForm):
    heading = "Your own text"
    lede = "What is really going on in this Scene. Players never see it."

    text = _box(DeskKind.TEXT)


@command(OwnTextForm, director_only=True)
def add_own_text(play: Play, *, place: Place, text: str) -> None:
    places.add(play, place, DeskKind.TEXT, text=text)
    log_prep(play, f"writes their own text for {place.title}")


class PassageForm(PlaceForm):
    heading = "A passage to read aloud"
    lede = "When you read it aloud, it joins the story as the narrator's words."
    submits = (Submit("Put it on the desk"),)

    text = _box(DeskKind.PASSAGE)


@command(PassageForm, director_only=True)
def add_passage(play: Play, *, place: Place, text: str) -> None:
    places.add(play, place, DeskKind.PASSAGE, text=text)
    log_prep(play, f"prepares a passage for {place.title}")


class EditWordsForm(EditForm):
    heading = "Edit"

    item = ItemField(DeskKind.TEXT, DeskKind.PASSAGE, DeskKind.CLUE)

    def prepare(self) -> None:
        item = self.row("item")
        self.fields["text"] = _box(item.kind)
        if item.used and item.kind != DeskKind.TEXT:
            self.lede = "What is already in the story stays as it was."

    def current(self) -> dict[str, Any]:
        return {"text": self.row("item").text}


@command(EditWordsForm, director_only=True)
def edit_desk_text(play: Play, *, item: DeskItem, edits: dict[str, str]) -> None:
    play.update(item, **edits)
    if play.changes:
        log_prep(play, f"changes “{opening_words(item.text)}” on the desk")


def bring_out(play: Play, item: DeskItem) -> str:
    """Use a passage or a clue, and give its words as Players may read them."""
    if not isinstance(places.place_of(play.state, item), Scene):
        raise Stale("That belongs to a Scene that is not being played.")
    if not (words := cut(item.text).strip()):
        raise Refusal("All of that is marked secret, so the Players would get nothing.")
    warn_of_secret_names(play, words)
    places.use(play, item)
    return words


class ReadAloudForm(CommandForm):
    heading = "Read the passage aloud"
    submits = (Submit("Read aloud"),)

    item = ItemField(DeskKind.PASSAGE)


@command(ReadAloudForm, director_only=True)
def read_aloud(play: Play, *, item: DeskItem) -> None:
    if item.used:
        raise Stale("That passage has already been read aloud.")
    words = bring_out(play, item)
    play.log(Line("Narrator", "", words, kind=LineKind.TALK, voice=Voice.NARRATOR, markdown=True))


@desk_kind(
    DeskKind.TEXT,
    "campaigns/scenes/desk/items/text.html",
    add_label="Own text",
    add="add_own_text",
    edit="edit_desk_text",
)
@desk_kind(
    DeskKind.PASSAGE,
    "campaigns/scenes/desk/items/passage.html",
    add_label="Passage",
    add="add_passage",
    edit="edit_desk_text",
)
def _words(state: TableState, viewer: Viewer, item: DeskItem) -> Face:
    return Face(opening_words(item.text), item.text)
