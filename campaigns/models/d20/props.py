from django.db import models

from campaigns.models.cast import CastMember
from campaigns.models.scene import Scene
from characters.models.d20 import Prop
from characters.models.recorded import Recorded


class PropReach(Recorded):
    """A Prop was reached for, which a Player may do once in a Scene."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    prop = models.ForeignKey(Prop, models.CASCADE, related_name="+")
