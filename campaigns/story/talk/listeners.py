"""Whom a line may be whispered to."""

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.story.talk.naming import Name, take_name
from rules.text import fold

DIRECTORS = "directors"
_TITLES = ("Director", "Directors", "GM")


def listener_names(state: TableState, viewer: Viewer) -> list[Name]:
    """All that may follow /w. A Lead's name stands for whoever plays them now."""
    titles = set(map(fold, _TITLES))
    seats = [each for each in state.seats if not (each.is_director and fold(each.name) in titles)]
    names = [Name(seat.name, str(seat.pk)) for seat in seats]
    for lead in filter(viewer.sees, state.leads):
        if seat := state.seat(lead.lent_to_id) or state.seat(lead.seat_id):
            names.append(Name(lead.shown_name, str(seat.pk)))
    return [*names, *(Name(title, DIRECTORS) for title in _TITLES)]


def take_listener(state: TableState, viewer: Viewer, text: str) -> tuple[str, str]:
    def unknown(name: str) -> str:
        return f"Nobody at this table is or plays “{name}”, so nothing was said."

    return take_name(text, listener_names(state, viewer), unknown)
