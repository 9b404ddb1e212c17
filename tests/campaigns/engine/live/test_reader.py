from campaigns.demo import ensure_demos
from campaigns.engine.live.reader import Follower, Reader
from campaigns.engine.projection.panels import PAGES
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState


def test_every_page_gets_its_panels_once_while_nothing_changes(db):
    for seat, _ in ensure_demos():
        table, lead = seat.campaign, TableState(seat.campaign).leads[0]
        place = {"after": table.sequence, "latest": table.sequence, "subject": lead.pk}
        followers = [
            Follower(
                table_id=table.pk, viewer=Viewer.of(seat), link=seat.link_hash, page=page, **place
            )
            for page in PAGES
        ]
        reader = Reader(table.pk)
        assert all(b"#panel-heading" in delivery for delivery in reader.read(followers))
        assert reader.read(followers) == [b""] * len(followers)
