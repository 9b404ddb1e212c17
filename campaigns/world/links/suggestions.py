"""The names that the editor offers to a writer, by the letters that they have typed."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Case, Q, When

from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.models import CastMember, Note, NoteKey
from campaigns.models.journal import Topic
from campaigns.world.journal import attachments
from campaigns.world.journal.mentions import Names, Subject, is_secret
from campaigns.world.journal.stored_links import key_for, typable

# More than are shown, so that the browser can narrow them down while it waits for the next answer.
MOST = 20


@dataclass(frozen=True)
class Suggestion:
    # What goes between the brackets.
    label: str
    kind: str = ""
    # Another name that the writer may look for it by.
    also: str = ""


def suggestions(
    names: Names, typed: str, *, for_players: bool, pictures: bool = False, handouts: bool = True
) -> list[Suggestion]:
    """In a text that Players will read as it is typed, a Director is offered what they know."""
    sought, discreet = key_for(typed), for_players and names.viewer.is_director
    readers = Names(names.state, AUDIENCE) if discreet else names
    found = [] if not pictures or for_players else list(_pictures(names, sought))
    found += _subjects(names, readers, sought)
    for handout in names.handouts if handouts else ():
        if handout.is_out or not discreet:
            kind = "handout" if handout.is_out else "secret handout"
            found.append(Suggestion(typable(handout.title), kind))
    ranked = [(rank, each) for each in found if (rank := _rank(sought, each.label, each.also))]
    return [each for _, each in sorted(ranked, key=lambda pair: -pair[0])][:MOST]


def _rank(sought: str, *names: str) -> int:
    """The whole of a name, its start, a word's start, or any part. 0 if it is in none."""
    keys = [f"\n {key_for(name)}\n" for name in names if name]
    forms = (sought, f" {sought}", f"\n {sought}", f"\n {sought}\n")
    return sum(any(form in key for key in keys) for form in forms)


def _subjects(names: Names, readers: Names, sought: str) -> Iterator[Suggestion]:
    """`names` are the writer's, and `readers` those that the labels must be taken from."""
    found: dict[Subject, str] = {}
    for member in names.members.values():
        if _rank(sought, names.name(member), member.alias):
            found[member] = _other_name(names, readers, member)
    for page, alias in _pages(readers, sought):
        found.setdefault(page, alias)
    best = sorted(found, key=lambda each: -_rank(sought, readers.name(each), found[each]))[:MOST]
    readers.expect(map(readers.name, best))
    for subject in best:
        # Prep is written before its NPCs appear, so a hidden one has the name that they will bear.
        if isinstance(subject, CastMember) and not readers.viewer.sees(subject):
            yield Suggestion(typable(subject.shown_name), "hidden", found[subject])
        else:
            yield Suggestion(readers.label(subject), _kind(subject), found[subject])


def _other_name(names: Names, readers: Names, member: CastMember) -> str:
    if not (member.alias and names.viewer.is_director):
        return ""
    return member.alias if readers is names else names.name(member)


def _pages(names: Names, sought: str) -> Iterator[tuple[Subject, str]]:
    """Each with the alias that it was found by, if it was not by its title."""
    keys = NoteKey.objects.filter(campaign=names.table_id, note__in=names.pages)
    kinds = [NoteKey.Kind.TITLE, NoteKey.Kind.ALIAS] if sought else [NoteKey.Kind.TITLE]
    starts = (Q(key__startswith=sought), Q(key__contains=f" {sought}"))
    order = Case(*(When(each, then=at) for at, each in enumerate(starts)), default=len(starts))
    best = keys.filter(kind__in=kinds, key__contains=sought).order_by(order, "key", "note")[:MOST]
    notes = names.notes([each.note_id for each in best])
    for key in sorted(best, key=lambda each: each.kind == NoteKey.Kind.ALIAS):
        yield names.one(notes[key.note_id]), key.shown if key.kind == NoteKey.Kind.ALIAS else ""


def _pictures(names: Names, sought: str) -> Iterator[Suggestion]:
    rows = attachments.usable(names.table_id, names.viewer).filter(key__contains=sought)
    return (Suggestion(typable(each.name), "picture") for each in rows.order_by("-pk")[:MOST])


def _kind(subject: Subject) -> str:
    if not isinstance(subject, Note):
        return ""
    kind = "page" if subject.topic == Topic.OTHER else subject.topic
    return f"secret {kind}" if is_secret(subject) else kind
