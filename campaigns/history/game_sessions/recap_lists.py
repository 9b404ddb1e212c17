"""The lists that end a drafted recap: who was met, what was found, and the threads."""

from collections.abc import Iterable, Iterator

from django.db.models import Exists, OuterRef, Q

from campaigns.engine.lines import Line, LineKind, SharedMark
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.state import TableState
from campaigns.history.chapters import Chapter
from campaigns.history.chronicle import escaped
from campaigns.history.game_sessions.meetings import first_met
from campaigns.history.highlights import full_stop
from campaigns.models import ThreadMoment
from campaigns.story.threads.access import stored_for
from campaigns.story.threads.projection import ThreadView, thread_views
from campaigns.story.threads.words import shortened
from rules.direction import set_apart

# Each list may take this many characters, which leaves the Scenes at least half of a recap.
LONGEST_LIST = 2_500


def is_a_find(line: Line) -> bool:
    return line.kind in (LineKind.CLUE, LineKind.LOOT) or line.mark == SharedMark.HANDOUT


def lists(state: TableState, chapter: Chapter, finds: Iterable[Line]) -> str:
    """`finds` are the chapter's public lines that tell of one."""
    settled, still_open = _threads(state, chapter)
    sections = {
        "Met": map(_text, first_met(state.campaign, chapter)),
        "Found": map(_find, finds),
        "Settled": (_thread(each, each.outcome) for each in settled),
        "Open threads": map(_thread, still_open),
    }
    rows = {heading: "\n".join(_rows(items)) for heading, items in sections.items()}
    return "\n\n".join(f"### {heading}\n\n{text}" for heading, text in rows.items() if text)


def _rows(items: Iterable[str]) -> Iterator[str]:
    every, room = list(dict.fromkeys(items)), LONGEST_LIST
    for at, item in enumerate(every):
        room -= len(f"- {item}\n")
        if room < 0:
            yield f"- And {len(every) - at} more"
            return
        yield f"- {item}"


def _text(words: str) -> str:
    return escaped(set_apart(shortened(words)))


def _find(line: Line) -> str:
    if line.kind is LineKind.CLUE:
        return f"**Clue:** {_text(line.words)}"
    return f"**{'Loot' if line.kind is LineKind.LOOT else 'Handout'}:** {_text(line.what)}"


def _threads(
    state: TableState, chapter: Chapter
) -> tuple[tuple[ThreadView, ...], tuple[ThreadView, ...]]:
    """The shared ones that were settled in the chapter, and those open at its end."""
    changes = ThreadMoment.objects.filter(thread=OuterRef("pk"), added_by=None)
    begun = Exists(changes.filter(sequence__lte=chapter.last))
    shared = stored_for(state.table_id, AUDIENCE).filter(begun).order_by("pk")

    def views(where: Q) -> tuple[ThreadView, ...]:
        return thread_views(state, AUDIENCE, shared.filter(where))

    settled = Q(settled_at__range=(chapter.first, chapter.last))
    return views(settled), views(Q(settled=False) | Q(settled_at__gt=chapter.last))


def _thread(thread: ThreadView, outcome: str = "") -> str:
    between = f" ({_text(thread.between)})" if thread.between else ""
    ending = f" *{_text(outcome)}*" if outcome else ""
    return f"**{thread.kind}**{between}: {_text(full_stop(thread.text))}{ending}"
