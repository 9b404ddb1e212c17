"""A page or a Character, as it is listed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from campaigns.models import CastMember, Mention, Note
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.picking import key_of
from campaigns.world.journal.reading import audience_label
from campaigns.world.journal.stored_links import numbers_in
from rules.art.faces import Face
from rules.search.marking import Piece

ICONS = {
    Topic.PERSON: "user",
    Topic.PLACE: "map-pin",
    Topic.FACTION: "flag",
    Topic.THING: "backpack",
    Topic.LORE: "book-open",
    Topic.PLOT: "drama",
    Topic.THEORY: "feather",
    Topic.OTHER: "notebook-pen",
}


@dataclass(frozen=True)
class PageCard:
    key: str
    name: str
    address: str
    kind: str
    icon: str
    # A Character has a face, and a page may have the address of a picture, which takes `?w=`.
    face: Face | None = None
    picture: str = ""
    # Who reads its page. Blank for a Character who has none that the viewer may read.
    audience: str = ""
    shared: bool = False
    # Its opening words, as Markdown. They hold no secret.
    gist: str = ""
    # In a list of what was found, the words around the match take their place.
    excerpt: tuple[Piece, ...] = ()


def page_card(names: Names, subject: Subject, gist: str = "") -> PageCard:
    page = subject if isinstance(subject, Note) else None
    subject = names.one(page) if page else subject
    page = page or names.page_of(subject)
    topic = Topic(page.topic) if page and page is subject else Topic.PERSON
    is_character = isinstance(subject, CastMember)
    return PageCard(
        key=key_of(subject),
        name=names.name(subject),
        address=names.address(subject),
        kind="" if topic is Topic.OTHER else str(topic.label),
        icon=ICONS[topic],
        face=names.viewer.face_of(subject, names.state) if is_character else None,  # type: ignore[arg-type]
        picture=picture_address(page) if page else "",
        audience=audience_label(page.audience, names.state.ruleset) if page else "",
        shared=bool(page and page.audience == Audience.SHARED),
        gist=gist,
    )


def picture_address(note: Note) -> str:
    return note.picture and reverse("page_picture", args=[note.campaign_id, note.picture])


def page_cards(names: Names, notes: Iterable[Note]) -> tuple[PageCard, ...]:
    """Each with its gist."""
    notes = list(notes)
    mentions = _in_openings(notes)
    names.read_ahead(each for found in mentions.values() for each in found)
    return tuple(
        page_card(names, note, names.as_plain(note.opening, mentions[note.pk])) for note in notes
    )


def _in_openings(notes: list[Note]) -> dict[int, list[Mention]]:
    wanted, found = Q(pk__in=()), defaultdict(list)
    for note in notes:
        if numbers := numbers_in([note.opening]):
            wanted |= Q(note=note.pk, number__in=numbers)
    for mention in Mention.objects.filter(wanted):
        found[mention.note_id].append(mention)
    return found
