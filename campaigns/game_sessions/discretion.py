"""A Director's own words go to the whole table, so they are checked for secrets first."""

import re
from collections.abc import Iterator

from django.db.models import Q

from campaigns.cast.true_names import giveaway
from campaigns.history.chapters import Chapter
from campaigns.history.reading import read
from campaigns.runner.play import Play
from rules.text import fold

# A shorter phrase could be anyone's.
SHORTEST_GIVEAWAY = 12
SECRETS = Q(secret_facts__isnull=False, revealed=False)


def keep_secrets(play: Play, text: str, chapter: Chapter | None = None) -> None:
    """Refuse, until the Director insists, a true name or one of the chapter's secret lines."""
    folded = fold(text)
    reasons = [named] if (named := giveaway(play.state, text)) else []
    secrets = _secret_words(play, chapter) if chapter else ()
    if repeated := next((words for words in secrets if _has(folded, words)), None):
        reasons.append(f"That repeats a line that the Players were not shown: “{repeated}”")
    if reasons:
        play.warn(" ".join(reasons))


def _has(folded: str, words: str) -> bool:
    """As whole words in scripts that space them, so that Ann is not found in “cannot”."""
    sought = fold(words).strip(".!?")
    return bool(sought and re.search(rf"(?<![a-z]){re.escape(sought)}(?![a-z])", folded))


def _secret_words(play: Play, chapter: Chapter) -> Iterator[str]:
    for event in read(play.campaign.pk, play.viewer, chapter.span & SECRETS):
        for line in event.lines:
            secret = (line.quote, line.summary if line.what else "") if line.privacy else ()
            yield from (words for words in secret if len(words) >= SHORTEST_GIVEAWAY)
