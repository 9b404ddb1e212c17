"""The whole story as Markdown, a piece at a time. The page for printing is the same, rendered."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, tzinfo
from itertools import islice

from django.utils.dateformat import format as format_date

from campaigns.engine.lines import Line, Throw
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import Ruleset, ruleset_of
from campaigns.history.chapters import Chapter, every_chapter
from campaigns.history.highlights import Highlights, full_stop, sentence
from campaigns.history.reading import STANDING, read
from campaigns.history.telling import Act, FightPassage, Fold, Passage, tell
from campaigns.models import Campaign
from rules.resolvers.wording import listed

# How many Events are in memory at once. A longer game session repeats a Scene's heading.
EVENTS_AT_ONCE = 1000
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~]|(?<=%)%|&(?=#?\w+;)|^[-+=]")


def escaped(text: str) -> str:
    """On one line, and never taken for Markdown or HTML."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def acts_in(campaign: Campaign, viewer: Viewer, chapter: Chapter) -> Iterator[Act]:
    events = read(campaign.pk, viewer, chapter.span & STANDING)
    while some := list(islice(events, EVENTS_AT_ONCE)):
        yield from tell(ruleset_of(campaign), chapter, some)


@dataclass(frozen=True)
class Chronicle:
    campaign: Campaign
    viewer: Viewer
    # Leave out routine play, except rolls with stated stakes. Fights keep talk and highlights.
    brief: bool = False
    zone: tzinfo = UTC

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.campaign)

    def pieces(self) -> Iterator[str]:
        """No piece ends inside a Markdown block, so each can be rendered by itself."""
        yield _blocks([f"# {escaped(self.campaign.name)}", f"*{self._edition()}*"])
        for chapter in every_chapter(self.campaign, self.viewer):
            head = _blocks(self._head(chapter))
            for act in acts_in(self.campaign, self.viewer, chapter):
                if blocks := self._act(act):
                    yield head + _blocks(blocks)
                    head = ""
            if head and chapter.number:
                yield head

    def _edition(self) -> str:
        if self.viewer.is_director:
            return f"The {self.ruleset.director}'s chronicle, with its secrets."
        if seat := self.campaign.seats.filter(pk=self.viewer.seat_id).first():
            return f"The chronicle as {escaped(seat.name)} knows it."
        return "The chronicle as the whole table knows it."

    def _head(self, chapter: Chapter) -> Iterator[str]:
        yield f"## {escaped(chapter.heading)}"
        day = format_date(chapter.began_at.astimezone(self.zone), "j F Y")
        yield f"{day}, with {escaped(listed(chapter.came))}." if chapter.came else f"{day}."
        if chapter.recap:
            # In a quote, the recap's headings and unclosed code blocks cannot affect the rest.
            yield "\n".join(f"> {row}" for row in chapter.recap.replace("<", "&lt;").splitlines())

    def _act(self, act: Act) -> list[str]:
        blocks = [f"*{escaped(act.description)}*"] if act.description.strip() else []
        blocks += [block for each in act.passages for block in self._passage(each) if block]
        return [f"### {escaped(act.heading)}", *blocks] if blocks or act.opening else []

    def _passage(self, passage: Passage) -> Iterator[str]:
        if isinstance(passage, FightPassage):
            yield from self._fight(passage)
        elif self.brief and isinstance(passage, Fold):
            yield self._prose(line for line in passage.lines if line.throws and line.quote)
        elif self.brief:
            yield from (self._prose(event.lines) for event in passage.events)
        else:
            yield self._list(passage.lines)

    def _fight(self, fight: FightPassage) -> Iterator[str]:
        yield f"**{escaped(fight.heading)}.** {escaped(fight.sides)}".strip()
        if self.brief:
            highlights = Highlights(self.ruleset)
            for event in fight.events:
                best = highlights.lines(event)
                yield self._prose(
                    line
                    for line in event.lines
                    if line in best or line.is_talk or line.mark in fight.felling
                )
            return
        yield escaped(fight.fallen)
        for each in fight.rounds:
            yield f"#### Round {each.number}"
            yield self._list(each.lines)

    def _list(self, lines: Iterable[Line]) -> str:
        return "\n".join(f"- {self._line(line)}" for line in lines)

    def _prose(self, lines: Iterable[Line]) -> str:
        return " ".join(self._line(line) for line in lines if not line.minor)

    def _line(self, line: Line) -> str:
        words = [sentence(line)]
        if not self.brief:
            words += [*map(_dice, line.throws), *line.details]
            if line.asides:
                words.append(f"({self.ruleset.director} only: {' '.join(line.asides)})")
        privacy = "" if line.is_public else f"*{escaped(line.privacy_label)}:* "
        return privacy + escaped(" ".join(words))


def _dice(throw: Throw) -> str:
    faces = " ".join(map(str, throw.faces))
    rolled = f"{throw.label} rolled {faces}: {throw.verdict}" if throw.label else f"Rolled {faces}"
    return full_stop(", ".join(filter(None, (rolled, throw.needs))))


def _blocks(blocks: Iterable[str]) -> str:
    return "".join(f"{block}\n\n" for block in blocks)
