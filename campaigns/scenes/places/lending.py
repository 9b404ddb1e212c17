"""What a place gives a Scene. It is copied, so a later edit to the page rewrites no past Scene."""

from collections.abc import Mapping

from campaigns.models import Note
from campaigns.models.journal import Audience
from rules.art.backdrops.suggesting import named_in, suggested
from rules.art.backdrops.terms import Backdrop

DRAWN = ("drawing", "light", "weather")


def is_shared(place: Note) -> bool:
    return place.audience == Audience.SHARED


def lent(place: Note, title: str, chosen: Mapping[str, str]) -> dict[str, str]:
    """The backdrop's columns for a Scene of this title, where some may be `chosen` already.

    A place that Players cannot read lends only what was chosen for it to be shown. Its picture may
    be a map of its secrets, and what its title suggests would hint at that title.
    """
    columns = {part: chosen.get(part) or getattr(place, part) for part in DRAWN}
    if not is_shared(place):
        return columns | {"picture": ""}
    # “Dawn at the Night Market” is at dawn, but still at the market.
    its_own = named_in(title).keys() - {"drawing"}
    hints = {part: term for part, term in named_in(place.title).items() if part not in its_own}
    picture = "" if columns["drawing"] else place.picture
    return {part: columns[part] or hints.get(part, "") for part in DRAWN} | {"picture": picture}


def backdrop_at(place: Note, title: str, chosen: Mapping[str, str]) -> Backdrop:
    columns = lent(place, title, chosen)
    drawn = suggested(title, *(columns[part] for part in DRAWN))
    return Backdrop(
        drawn.drawing, drawn.light, drawn.weather, columns["picture"], place.campaign_id
    )
