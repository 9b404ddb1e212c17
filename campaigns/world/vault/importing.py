"""Importing a vault, all or nothing. Only the last step holds the table's lock."""

from pathlib import Path

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.acting import check_open, off_the_record, still_seated
from campaigns.engine.state import TableState
from campaigns.models import Seat
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.steady import count_an_edit
from campaigns.world.vault.files import files_in
from campaigns.world.vault.gallery import Gallery
from campaigns.world.vault.pages import Tell
from campaigns.world.vault.planning import Plan, Replaces, standing
from campaigns.world.vault.reading import Vault
from campaigns.world.vault.report import Report
from campaigns.world.vault.storing import Storing


def preview(seat: Seat, viewer: Viewer, place: Path, *, replaces: Replaces, tell: Tell) -> Report:
    with files_in(place) as files:
        vault, names = Vault(files, tell), _names(seat, viewer)
        return Plan(names, vault, Gallery(names, vault), replaces).report()


def import_vault(
    seat: Seat, viewer: Viewer, place: Path, *, replaces: Replaces, tell: Tell
) -> Report:
    """`place` is a folder or a zip. `replaces` answers for each page that is edited or shared."""
    check_open(seat.campaign)
    with files_in(place) as files:
        vault = Vault(files, tell)
        gallery = Gallery(_names(seat, viewer), vault)

        def prepared() -> Storing:
            plan = Plan(_names(seat, viewer), vault, gallery, replaces)
            gallery.draw(plan.pictures, tell)
            tell("Saving the pages", 90)
            return Storing(plan)

        with gallery.tidying():
            storing = prepared()
            # Somebody may have edited a page while the pictures were drawn, or may do so now.
            if storing.plan.basis != standing(seat.campaign_id):
                storing = prepared()
            with off_the_record(seat) as (campaign, _):
                count_an_edit(campaign.pk)
                still_seated(campaign, seat, directing=True)
                if storing.plan.basis != standing(seat.campaign_id):
                    storing = prepared()
                storing.save()
    return storing.plan.report()


def _names(seat: Seat, viewer: Viewer) -> Names:
    return Names(TableState.snapshot(seat.campaign_id), viewer)
