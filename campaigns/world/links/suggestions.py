"""The names that the editor offers to a writer."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.models import Note
from campaigns.world.journal.mentions import Names, Subject, is_secret
from campaigns.world.journal.stored_links import typable


@dataclass(frozen=True)
class Suggestion:
    # What goes between the brackets.
    label: str
    kind: str = ""
    # Another name that the writer may look for it by.
    also: str = ""


def suggestions(names: Names, *, for_players: bool) -> list[Suggestion]:
    """In a text that Players will read as it is typed, a Director is offered what they know."""
    discreet = for_players and names.viewer.is_director
    found = list(_as_players_know_them(names) if discreet else _as_known(names))
    for handout in names.handouts:
        if handout.is_out or not discreet:
            kind = "handout" if handout.is_out else "secret handout"
            found.append(Suggestion(typable(handout.title), kind))
    return found


def _labelled(names: Names) -> list[tuple[Subject, str]]:
    pages = names.notes(list(names.pages.order_by("pk").values_list("pk", flat=True))).values()
    subjects = dict.fromkeys([*names.members.values(), *map(names.one, pages)])
    names.expect(map(names.name, subjects))
    return [(subject, names.label(subject)) for subject in subjects]


def _as_known(names: Names) -> Iterator[Suggestion]:
    for subject, label in _labelled(names):
        alias = "" if isinstance(subject, Note) else subject.alias
        yield Suggestion(label, _kind(subject), alias if names.viewer.is_director else "")


def _as_players_know_them(names: Names) -> Iterator[Suggestion]:
    """Prep is written before its NPCs appear, so a hidden one has the name that they will bear."""
    for subject, label in _labelled(Names(names.state, AUDIENCE)):
        yield Suggestion(label, _kind(subject), names.name(subject) if is_secret(subject) else "")
    for member in names.members.values():
        if member.hidden:
            yield Suggestion(
                typable(member.shown_name), "hidden", names.name(member) if member.alias else ""
            )


def _kind(subject: Subject) -> str:
    return "note" if isinstance(subject, Note) else ""
