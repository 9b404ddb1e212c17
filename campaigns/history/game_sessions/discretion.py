"""A Director's own words go to the whole table, so they are checked for secrets first."""

import re
from collections.abc import Iterator

from django.db.models import Q

from campaigns.engine.runner.play import Play
from campaigns.engine.true_names import giveaway
from campaigns.history.reading import read
from rules.markdown import plain_words
from rules.secret_text import split
from rules.text import fold

# A shorter phrase could match by chance.
SHORTEST_GIVEAWAY = 12
SECRETS = Q(secret_facts__isnull=False, revealed=False)


def keep_secrets(play: Play, text: str, *, before: str = "") -> None:
    """Warn the Director if the text has a secret name, or repeats a secret line.

    Nothing is said about what was in `before`, the text that Players could already read.
    """
    if play.overrule or not text:
        return
    now, then = (fold(f"{each}\n{plain_words(each)}") for each in (text, before))
    reasons = [named] if (named := giveaway(play.state, text, before=before)) else []
    repeats = (words for words in _secret_words(play) if _has(now, words) and not _has(then, words))
    if repeated := next((words for words in repeats if not _came_out(play, words)), None):
        reasons.append(f"That repeats a line that the Players were not shown: “{repeated}”")
    if reasons:
        play.warn(" ".join(reasons))


def _has(folded: str, words: str) -> bool:
    """In Latin letters only whole words match, so that Ann is not found in “cannot”."""
    sought = fold(words).strip(".!?")
    pattern = rf"(?<![a-z]){re.escape(sought)}(?![a-z])"
    return bool(sought and sought in folded and re.search(pattern, folded))


def _came_out(play: Play, words: str) -> bool:
    """Whether everyone has read them in another line, as when a secret thread is shared."""
    return play.campaign.events.filter(undone=False, text__contains=fold(words)).exists()


def _secret_words(play: Play) -> Iterator[str]:
    for event in read(play.campaign.pk, play.viewer, SECRETS):
        for line in event.lines:
            secret = [each.words for each in split(line.quote)[1]] if line.markdown else []
            if not line.is_public:
                secret += [line.words] if line.is_talk else [line.words, line.summary]
            yield from (words for words in secret if len(words) >= SHORTEST_GIVEAWAY)
