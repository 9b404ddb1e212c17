"""A page as one viewer reads it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Mention, Note, NoteKey
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal.cards import PageCard, page_card, picture_address
from campaigns.world.journal.long_pages import kept_if_long
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.owners import may_step_on
from campaigns.world.journal.reading import may_manage, readable
from campaigns.world.journal.revealing import SecretTools, secret_tools
from campaigns.world.journal.revelations import told_to, with_revealed
from campaigns.world.journal.secrets import Body, text_for
from campaigns.world.journal.sections import names_for, page_section
from campaigns.world.journal.steady import steady
from campaigns.world.journal.stored_links import numbers_in
from campaigns.world.journal.tree import ancestors
from campaigns.world.journal.versions import MOST_VERSIONS, readable_versions, saves
from rules import apart, front_matter, limits
from rules.secret_text import split

MOST_INSIDE = 24


def find(state: TableState, viewer: Viewer, note_id: int) -> Note | None:
    note = readable(state.campaign.pk, viewer).filter(pk=note_id).select_related("editor").first()
    return note if note and (not note.binned or may_manage(viewer, note)) else None


def as_read(names: Names, note: Note) -> str:
    """The text as it is stored, with the viewer's own secrets and those revealed to them."""
    return with_revealed(names.viewer, note, list(told_to(names.viewer).filter(note=note)))


@dataclass(frozen=True)
class PageText:
    """What a page says, here and on the desk."""

    id: int
    name: str
    picture: str
    aliases: tuple[str, ...]
    tags: tuple[str, ...]
    # Each name with its values, as Markdown.
    properties: tuple[tuple[str, tuple[str, ...]], ...]
    markdown: str
    secrets: tuple[SecretTools | None, ...]
    may_manage: bool
    # For a Director: each name in a shared page that Players read differently, and how.
    disguises: tuple[tuple[str, str], ...]


@kept_if_long
def page_text(names: Names, note: Note) -> PageText:
    viewer, mentions = names.viewer, list(note.mentions.all())
    told = list(told_to(viewer).filter(note=note))
    pairs, body = _head_and_body(with_revealed(viewer, note, told))
    keys = list(note.keys.order_by("pk").values_list("kind", "shown"))
    properties: dict[str, tuple[str, ...]] = {}
    in_head = numbers_in(f"{key} {value}" for key, value in pairs)
    named = [each for each in mentions if each.number in in_head]
    for key, value in front_matter.properties(pairs):
        if value:
            name = names.as_plain(key, named)
            properties[name] = (*properties.get(name, ()), names.as_markdown(value, named))
    return PageText(
        id=note.pk,
        name=names.name(names.one(note)),
        picture=picture_address(note),
        aliases=tuple(shown for kind, shown in keys if kind == NoteKey.Kind.ALIAS),
        tags=tuple(shown for kind, shown in keys if kind == NoteKey.Kind.TAG),
        properties=tuple(properties.items()),
        markdown=names.as_markdown(body, mentions),
        secrets=secret_tools(names, note, body, told),
        may_manage=may_manage(viewer, note),
        disguises=_disguises(names, note, mentions),
    )


def _head_and_body(text: str) -> tuple[list[front_matter.Pair], str]:
    """A secret that runs out of its line would lose its marks, so that text is shown whole.

    So is one whose head is too long to be drawn value by value.
    """
    pairs, body = front_matter.split(text)
    if len(pairs) > limits.PAGE_HEAD_LINES or len(text) - len(body) > apart.LONG:
        return [], text
    whole = all(value.count("%%") == 2 * len(split(value)[1]) for _, value in pairs)
    return (pairs, body) if whole else ([], text)


def _disguises(
    names: Names, note: Note, mentions: Iterable[Mention]
) -> tuple[tuple[str, str], ...]:
    if not (names.viewer.is_director and note.audience == Audience.SHARED):
        return ()
    public, in_the_open = Names(names.state, AUDIENCE), numbers_in([Body.of(note).text])
    public.read_ahead(shown := [each for each in mentions if each.number in in_the_open])
    pairs = {(names.words(mention), public.words(mention)) for mention in shown}
    return tuple(sorted((mine, theirs) for mine, theirs in pairs if mine != theirs))


@dataclass(frozen=True)
class NoteView:
    card: PageCard
    text: PageText
    # The pages that it is inside, outermost first.
    trail: tuple[PageCard, ...]
    editor: str
    saved_at: datetime
    binned: bool
    has_versions: bool
    directing: bool
    is_a_characters: bool
    may_step_on: bool
    # For a Director: the id of the one Character of this name who has no page yet.
    namesake: int


@panel("campaigns/world/journal/panels/journal_note.html", "journal_note")
@steady
def note_view(state: TableState, viewer: Viewer, subject: int) -> NoteView | None:
    if not (note := find(state, viewer, subject)):
        return None
    names = names_for(state, viewer)
    editor, saved_at, has_versions = _last_saved(names, note)
    free = may_step_on(names, note)
    return NoteView(
        card=page_card(names, note),
        text=page_text(names, note),
        trail=tuple(page_card(names, each) for each in ancestors(names, note)),
        editor=editor,
        saved_at=saved_at,
        binned=note.binned,
        has_versions=has_versions,
        directing=viewer.is_director,
        is_a_characters=names.one(note) is not note,
        may_step_on=free,
        namesake=_namesake(names, note) if free else 0,
    )


@kept_if_long
def _last_saved(names: Names, note: Note) -> tuple[str, datetime, bool]:
    """By whom and when, as the viewer knows it, and whether they may read an earlier version."""
    saved = next(saves(note, names.viewer))
    return saved.editor.name, saved.saved_at, any(readable_versions(note, names.viewer))


def _namesake(names: Names, note: Note) -> int:
    found = names.find(note.title)
    return found.pk if isinstance(found, CastMember) and not names.page_id(found) else 0


@dataclass(frozen=True)
class Unwritten:
    """For a Director: a Character who has no page yet."""

    member_id: int
    name: str
    topic: str = Topic.PERSON.value


@panel("campaigns/world/journal/panels/own_page.html", "sheet")
@steady
def own_page(state: TableState, viewer: Viewer, subject: int) -> NoteView | Unwritten | None:
    names = names_for(state, viewer)
    if not (member := names.subject(member_id=subject)):
        return None
    if page := names.page_of(member):
        return note_view(state, viewer, page.pk)  # type: ignore[return-value]
    return Unwritten(member.pk, names.name(member)) if viewer.is_director else None


@dataclass(frozen=True)
class Inside:
    id: int
    pages: tuple[PageCard, ...]
    has_more: bool


@page_section("campaigns/world/journal/panels/inside.html")
def _inside(names: Names, subject: Subject) -> Inside | None:
    if not (page := names.page_of(subject)):
        return None
    children = names.pages.filter(parent=page.pk).order_by("sort_key", "pk")
    ids = list(children.values_list("pk", flat=True)[: MOST_INSIDE + 1])
    cards = tuple(page_card(names, each) for each in names.notes(ids[:MOST_INSIDE]).values())
    return Inside(page.pk, cards, len(ids) > MOST_INSIDE) if ids else None


@dataclass(frozen=True)
class Writing:
    id: int
    title: str
    markdown: str | None
    editor: str
    saved_at: datetime


def versions(names: Names, note: Note, opened: int | None = None) -> list[Writing]:
    """Past about one long text's worth, a version has no `markdown` unless it is `opened`."""
    mentions, room, found = list(note.mentions.all()), apart.LONG, []
    for old in islice(readable_versions(note, names.viewer), MOST_VERSIONS):
        room -= sum(map(len, Body.of(old).read_by(names.viewer).parts))
        is_drawn = room >= 0 or old.pk == opened
        text = _as_one_text(names, text_for(names.viewer, old), mentions) if is_drawn else None
        found.append(Writing(old.pk, old.title, text, old.editor.name, old.saved_at))
    return found


def _as_one_text(names: Names, text: str, mentions: list[Mention]) -> str:
    pairs, body = front_matter.split(text)
    return names.as_markdown(f"{front_matter.as_lines(pairs)}\n\n{body}".lstrip("\n"), mentions)
