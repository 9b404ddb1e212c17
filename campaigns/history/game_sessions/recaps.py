"""Recaps: drafted from what the whole table saw, edited by a Director, then published."""

from collections.abc import Iterator
from typing import Any

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.rulesets import ruleset_of
from campaigns.engine.runner.fields import RowField, TickField, WritingField, is_ticked
from campaigns.engine.runner.forms import EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.history.chapters import Chapter, chapters
from campaigns.history.chronicle import acts_in, escaped
from campaigns.history.game_sessions.commands import GONE, every_session
from campaigns.history.game_sessions.discretion import keep_secrets
from campaigns.history.game_sessions.recap_lists import is_a_find, lists
from campaigns.history.highlights import Highlights, full_stop, sentence
from campaigns.history.telling import Act, FightPassage
from campaigns.models import Campaign, GameSession
from rules.markdown import plain_words
from rules.secret_text import cut
from rules.text import fold

LONGEST_RECAP = 20_000


def _chapter(campaign: Campaign, session: GameSession) -> Chapter:
    return chapters(campaign, AUDIENCE, session.number, session.number)[0]


def draft(campaign: Campaign, session: GameSession) -> str:
    """A paragraph for each Scene, then some lists. All is public, so no secret can get in."""
    highlights, chapter = Highlights(ruleset_of(campaign)), _chapter(campaign, session)
    text, finds = "", []
    for act in acts_in(campaign, AUDIENCE, chapter):
        finds += [line for each in act.passages for line in each.lines if is_a_find(line)]
        told = escaped(" ".join(_sentences(act, highlights)))
        title = f"**{escaped(full_stop(act.title))}** " if act.title else ""
        if paragraph := f"{title}{told}".strip():
            text += f"{paragraph}\n\n"
    ending = lists(TableState(campaign), chapter, finds)
    room = LONGEST_RECAP - len(ending) - len("\n\n")
    return f"{text[:room].strip()}\n\n{ending}".strip()


def _sentences(act: Act, highlights: Highlights) -> Iterator[str]:
    described = plain_words(act.description) if act.markdown else act.description
    yield from (full_stop(row.strip()) for row in described.splitlines() if row.strip())
    for passage in act.passages:
        lines = [line for moment in highlights.among(passage.events) for line in moment.lines]
        # A fight that is left under way has the wrap-up filed in it too, outside any Scene.
        if isinstance(passage, FightPassage) and act.title:
            yield full_stop(": ".join(filter(None, (passage.heading, passage.sides))))
            lines = [
                line for line in passage.lines if line in lines or line.mark in passage.felling
            ]
        yield from (sentence(line) for line in lines if not is_a_find(line))


class RecapForm(EditForm):
    lede = "The draft holds only what the whole table saw. Make it your own."
    submits = (Submit("Publish to the table", "publish", "on"), Submit("Keep as a draft", style=""))

    session = RowField(every_session, missing=GONE)
    text = WritingField(label="Recap", rows=14, max_length=LONGEST_RECAP)
    publish = TickField()

    def prepare(self) -> None:
        self.heading = f"Recap of game session {self.row('session').number}"

    def current(self) -> dict[str, Any]:
        session = self.row("session")
        return {"text": session.recap_draft or session.recap}

    def draw(self) -> None:
        if not self.is_bound and (
            is_ticked(self.initial.get("afresh")) or not self.initial["text"]
        ):
            self.initial["text"] = draft(self.state.campaign, self.row("session"))


def searched(recap: str) -> str:
    """A recap's `recap_text`: its words as Players read them, and as Directors do."""
    return fold(recap if cut(recap) == recap else f"{cut(recap)} {recap}")


@command(RecapForm, director_only=True, undoable=False)
def write_recap(play: Play, *, session: GameSession, edits: dict[str, str], publish: bool) -> None:
    """The log never quotes a recap, so no trace is left of words that are later replaced."""
    text = edits.get("text", session.recap_draft or session.recap)
    if publish and text != session.recap:
        now, before = cut(text), cut(session.recap)
        keep_secrets(play, now, before=before)
        verb = "withdraws" if not now else "revises" if before else "publishes"
        what = f"{verb} the recap of game session {session.number}"
        if now != before:
            play.log(Line(play.seat.name, what, kind=LineKind.SESSION))
        session.recap, session.recap_text = text, searched(text)
    session.recap_draft = "" if text == session.recap else text
    session.save(update_fields=["recap", "recap_text", "recap_draft"])
