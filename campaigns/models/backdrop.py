from dataclasses import replace

from django.db import models

from characters.models.recorded import Recorded
from rules.art.backdrops.suggesting import suggested
from rules.art.backdrops.terms import Backdrop, Drawing, Light, Weather
from rules.models.fields import choices


class WithBackdrop(Recorded):
    """A Scene, played or prepared."""

    CHOSEN = ("picture", "light", "weather", "drawing")

    campaign_id: int

    title = models.CharField(max_length=100)
    # Each of these three is suggested by the title while it is blank.
    drawing = models.CharField(max_length=20, blank=True, choices=choices(Drawing))
    light = models.CharField(max_length=20, blank=True, choices=choices(Light))
    weather = models.CharField(max_length=20, blank=True, choices=choices(Weather))
    # A file in the campaign's folder of pictures, which is shown in the drawing's place.
    picture = models.CharField(max_length=40, blank=True)
    # The page of the place where it is set.
    place = models.ForeignKey("campaigns.Note", models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def backdrop(self) -> Backdrop:
        drawn = suggested(self.title, self.drawing, self.light, self.weather)
        return replace(drawn, picture=self.picture, table_id=self.campaign_id)
