"""The last check before an import commits: whether the table can be drawn and played on."""

import logging

from django.db.models import Max

from campaigns.engine.projection.panels import panels
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.partials import render_panel
from campaigns.models import Seat
from proscenium.campaign_files.errors import Damaged

logger = logging.getLogger(__name__)


def check_playable(director: Seat) -> None:
    """Rows that are each valid may still not fit together, such as a card for nobody on stage."""
    campaign = director.campaign
    if (campaign.events.aggregate(last=Max("sequence"))["last"] or 0) > campaign.sequence:
        raise Damaged("its log runs past the campaign's last Event")
    state, viewer = TableState(campaign), Viewer.of(director)
    try:
        for panel in panels(state, viewer, "table"):
            render_panel(campaign, panel)
        for member in state.members:
            state.ruleset.standing(state, viewer, member)
    except Exception as error:
        logger.info("An imported table could not be drawn.", exc_info=True)
        raise Damaged(f"its table cannot be drawn ({error!r:.100})") from error
