"""Streams that stay open through a test, held against ones that have just opened."""

from campaigns.engine.live.reader import Follower, Reader
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Seat


def follower(seat):
    at = Seat.objects.get(pk=seat.pk).campaign.sequence
    return Follower(
        seat.campaign_id, Viewer.of(seat), seat.link_hash, "table", 0, after=at, latest=at
    )


class Watchers:
    def __init__(self):
        self.open = {}

    def check(self, table_id):
        """No seat's table page is left with a stale panel."""
        seats = Seat.objects.filter(campaign=table_id, removed=False)
        fresh = [follower(seat) for seat in seats]
        old = [self.open.setdefault(Viewer.of(seat), follower(seat)) for seat in seats]
        Reader(table_id).read(old + fresh)
        assert [each.shown for each in old] == [each.shown for each in fresh]
