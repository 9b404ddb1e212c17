from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from characters.models import Recorded


class Award(Recorded):
    """One award of XP. Sheets add these up, so it is never copied from Lead to Lead."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    amount = models.IntegerField()
    # By id, whether each Lead and each Player of the time got it or was passed over.
    leads = models.JSONField(default=dict)
    seats = models.JSONField(default=dict)

    def is_for(self, seat_id: int | None) -> bool:
        return bool(self.seats.get(str(seat_id)))

    def reaches(self, lead: CastMember) -> bool:
        """A Lead who was not there for it has whatever their Player got."""
        return bool(self.leads.get(str(lead.pk), self.is_for(lead.seat_id)))
