"""A recap that quotes a line of talk as it was drafted follows that line's edits and its end."""

from django.db.models import Q

from campaigns.engine.lines import Line, for_players, from_facts
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.rewording import when_reworded
from campaigns.history.chronicle import escaped
from campaigns.history.game_sessions.recaps import searched
from campaigns.history.highlights import sentence
from campaigns.models import Event


@when_reworded
def _requote(play: Play, event: Event, line: Line | None) -> None:
    for old in from_facts(event.facts):
        was = escaped(sentence(old))
        now = "".join(escaped(sentence(new)) for new in for_players([line] if line else []))
        quoting = Q(recap__contains=was) | Q(recap_draft__contains=was)
        for session in play.campaign.game_sessions.filter(quoting):
            session.recap = session.recap.replace(was, now, 1).strip()
            session.recap_draft = session.recap_draft.replace(was, now, 1).strip()
            session.recap_text = searched(session.recap)
            session.save(update_fields=["recap", "recap_text", "recap_draft"])
