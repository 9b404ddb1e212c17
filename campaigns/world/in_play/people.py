"""The People tab: the Leads, and everyone whom they have met."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.engine.projection.cast import MemberView, member_view
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page, whole_number
from campaigns.models import CastMember, Seat
from campaigns.scenes.personas.rows import roles_of
from campaigns.story.threads.words import shortened
from campaigns.world.in_play.shelves import Person, Shelf, shelved
from campaigns.world.in_play.sightings import SceneMoment, Sighting, scene_moments
from campaigns.world.journal.cards import page_cards
from campaigns.world.journal.mentions import Names
from rules.markdown import plain_words

ON_A_PAGE = 18
# Of those not met yet, under the others.
UNMET_SHOWN = 6
NAMED_ON_A_FOLD = 8
LONGEST_LINE = 120
FOLDED = (Shelf.EXTRAS, Shelf.GONE)


@dataclass(frozen=True)
class Tile:
    member: MemberView
    # Who they are.
    line: str
    first: SceneMoment | None = None
    last: SceneMoment | None = None
    on_stage: bool = False


@dataclass(frozen=True)
class Fold:
    shelf: str
    count: int
    # The first few, such as Goblin ×4.
    names: tuple[str, ...]
    has_more: bool


@dataclass(frozen=True)
class People:
    directing: bool
    shelf: str
    page: int
    pages: int
    tiles: tuple[Tile, ...]
    # These are only on the first page of those met.
    leads: tuple[Tile, ...] = ()
    fallen: tuple[Tile, ...] = ()
    unmet: tuple[Tile, ...] = ()
    unmet_in_all: int = 0
    folds: tuple[Fold, ...] = ()

    @property
    def is_front(self) -> bool:
        return self.shelf == Shelf.MET.key and self.page == 1


@seated
@require_safe
def cast(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It takes no snapshot, which would read every past NPC's sheet."""
    shelf = next((each for each in Shelf if each.key == request.GET.get("shelf")), Shelf.MET)
    page = min(whole_number(request.GET.get("page")) or 1, 10**6)
    subject, template = (page - 1) * len(Shelf) + shelf, "campaigns/world/in_play/cast.html"

    def draw(state: TableState) -> HttpResponse:
        return render_page(request, seat, template, page="cast", subject=subject, state=state)

    return TableState.consult(seat.campaign_id, draw)


@panel("campaigns/world/in_play/panels/cast.html", "cast")
def _people(state: TableState, viewer: Viewer, subject: int) -> People:
    """The subject holds the number of pages before this one, and the shelf."""
    before, index = divmod(subject, len(Shelf))
    shelves = shelved(state, viewer)
    shelf = Shelf.MET if index == Shelf.UNMET and not viewer.is_director else Shelf(index)
    page = Paginator(shelves[shelf], ON_A_PAGE).get_page(before + 1)
    is_front = shelf is Shelf.MET and page.number == 1
    leads = [lead for lead in state.all_leads if is_front and viewer.sees(lead)]
    unmet = shelves[Shelf.UNMET][:UNMET_SHOWN] if is_front else []
    tiles = _tiles(state, viewer, leads, [*page, *unmet])
    return People(
        directing=viewer.is_director,
        shelf=shelf.key,
        page=page.number,
        pages=page.paginator.num_pages,
        tiles=tuple(tiles[each.known.id] for each in page if each.known.id in tiles),
        leads=tuple(tiles[each.pk] for each in leads if not each.character.perished),
        fallen=tuple(tiles[each.pk] for each in leads if each.character.perished),
        unmet=tuple(tiles[each.known.id] for each in unmet if each.known.id in tiles),
        unmet_in_all=len(shelves[Shelf.UNMET]),
        folds=tuple(_fold(each, shelves[each]) for each in FOLDED if is_front and shelves[each]),
    )


def _tiles(
    state: TableState, viewer: Viewer, leads: list[CastMember], people: Sequence[Person]
) -> dict[int, Tile]:
    """By the member's id."""
    ends = {each.known.id: (each.seen[0], each.seen[-1]) for each in people if each.seen}
    moments = scene_moments([end for both in ends.values() for end in both])
    npcs = state.among(CastMember, [each.known.id for each in people])
    members = [*leads, *filter(viewer.sees, npcs)]
    lines, tiles = _lines(Names(state, viewer), members), {}
    for member in members:
        first, last = map(moments.get, ends.get(member.pk, (Sighting(0), Sighting(0))))
        here = not (member.is_lead or member.hidden) and state.scene_of(member) is not None
        view = member_view(state, viewer, member)
        tiles[member.pk] = Tile(view, lines.get(member.pk, ""), first, last, here)
    return tiles


def _lines(names: Names, members: list[CastMember]) -> dict[int, str]:
    """A Director's one line for them, else how their page opens, else their look."""
    viewer, undisguised = names.viewer, [*filter(names.viewer.sees_face, members)]
    lines = {each.pk: each.character.look for each in undisguised}
    lines |= {m.pk: _plain(viewer.reads(lines[m.pk])) for m in undisguised if not m.is_lead}
    owners = dict(names.pages.filter(member__in=undisguised).values_list("pk", "member"))
    pages = names.notes(owners)
    for pk, card in zip(pages, page_cards(names, pages.values()), strict=True):
        lines[owners[pk]] = _plain(card.gist) or lines[owners[pk]]
    roles = roles_of(names.state, members) if viewer.is_director else {}
    return {pk: shortened(roles.get(pk) or line, LONGEST_LINE) for pk, line in lines.items()}


def _plain(markdown: str) -> str:
    return markdown and plain_words(markdown)


def _fold(shelf: Shelf, people: list[Person]) -> Fold:
    kinds = Counter(each.kind for each in people)
    alone = {each.kind: each.name for each in people if kinds[each.kind] == 1}
    named = list(kinds.items())[:NAMED_ON_A_FOLD]
    names = tuple(alone.get(kind) or f"{kind} ×{count}" for kind, count in named)
    return Fold(shelf.key, len(people), names, len(kinds) > NAMED_ON_A_FOLD)
