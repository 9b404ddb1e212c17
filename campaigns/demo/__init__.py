"""The demo campaigns, made by really playing their commands."""

from django.db import transaction
from django.utils.crypto import salted_hmac

from campaigns.demo import evening_post, lantern_road
from campaigns.demo.troupe import Troupe
from campaigns.models import Campaign, Seat
from campaigns.seats.links import hashed

__all__ = ["ensure_demos", "printed_seats"]

_DEMOS = {"lantern-road": lantern_road.play, "evening-post": evening_post.play}


def ensure_demos() -> list[tuple[Seat, str]]:
    """Make any that are missing, and give `printed_seats`."""
    for slug, play in _DEMOS.items():
        if not Campaign.objects.filter(demo=slug).exists():
            with transaction.atomic():
                _mark(play(), slug)
    return printed_seats()


def printed_seats() -> list[tuple[Seat, str]]:
    """Each with its link's token. One whose link has been reissued is left out: it is someone's."""
    seats = Seat.objects.filter(campaign__demo__in=_DEMOS, removed=False).select_related("campaign")
    tokens = [(seat, _token(seat)) for seat in seats.order_by("pk")]
    return [(seat, token) for seat, token in tokens if seat.link_hash == hashed(token)]


def _mark(troupe: Troupe, slug: str) -> None:
    Campaign.objects.filter(pk=troupe.table_id).update(demo=slug)
    for seat in Seat.objects.filter(campaign_id=troupe.table_id):
        seat.link_hash = hashed(_token(seat))
        seat.save(update_fields=["link_hash"])


def _token(seat: Seat) -> str:
    """Derived from the secret key, so each start prints the same links without storing them."""
    identity = f"{seat.pk}:{seat.campaign.created_at.isoformat()}"
    return salted_hmac("demo seat", identity, algorithm="sha256").hexdigest()[:32]
