"""A page's relations as one reader sees them."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.world.journal.cards import PageCard, page_card
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.picking import key_of
from campaigns.world.journal.sections import page_section
from campaigns.world.relations.ends import is_private
from campaigns.world.relations.reading import Tie, for_players, may_change, ties, ties_at
from campaigns.world.relations.web import Web, web_round

# The rest are a tap away.
LISTED = 12


@dataclass(frozen=True)
class RelationView:
    id: int
    # The page that it is listed on, and the other end.
    name: str
    other: PageCard
    words: str
    # It reads from the other end to this one.
    inward: bool
    mutual: bool
    secret: bool
    # For a Director: it is not secret, and yet Players do not see it.
    waits: bool
    may_change: bool


def relation_views(names: Names, subject: Subject, own: Sequence[Tie]) -> tuple[RelationView, ...]:
    rows = [tie.row for tie in own]
    seen = ties(for_players(names.state), rows) if names.viewer.is_director else own
    shown = {tie.row for tie in seen}
    return tuple(
        RelationView(
            id=tie.row.pk,
            name=names.name(subject),
            other=page_card(names, tie.other(subject)),
            words=tie.row.words,
            inward=tie.source != subject and not tie.row.mutual,
            mutual=tie.row.mutual,
            secret=tie.row.secret,
            waits=not (tie.row.secret or tie.row in shown),
            may_change=may_change(names.viewer, tie.row),
        )
        for tie in own
    )


@dataclass(frozen=True)
class Relations:
    page: str
    directing: bool
    listed: tuple[RelationView, ...]
    count: int
    web: Web | None


@page_section("campaigns/world/relations/relations.html")
def _relations(names: Names, subject: Subject) -> Relations | None:
    if is_private(subject):
        return None
    own = ties_at(names, [subject])
    listed, web = relation_views(names, subject, own[:LISTED]), web_round(names, subject, own)
    return Relations(key_of(subject), names.viewer.is_director, listed, len(own), web)
