"""What a Character carries."""

from django.db import models

from characters.models.character import Character
from characters.models.recorded import Gained, Recorded
from rules.models.d20 import Equipment
from rules.models.fields import no_effects


class Item(Gained):
    """One piece of Equipment. With no Character it is loot, waiting to be taken."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    equipment = models.ForeignKey(Equipment, models.PROTECT, null=True, related_name="+")
    # In place of a catalogue entry: the values of an Equipment's fields, made up at the table.
    improvised = models.JSONField(null=True)
    wielded = models.BooleanField(default=False)
    # A Director overruled the count of hands, so it is not stowed for lack of them.
    wielded_anyway = models.BooleanField(default=False)
    broken = models.BooleanField(default=False)
    uses_spent = models.PositiveSmallIntegerField(default=0)
    # A merchant's stock: Players see it, and it takes no slot and gives no bonus.
    for_sale = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="item_is_catalogued_or_improvised",
                condition=models.Q(equipment__isnull=False, improvised__isnull=True)
                | models.Q(equipment__isnull=True, improvised__isnull=False),
            ),
            models.CheckConstraint(
                name="only_what_is_held_is_wielded",
                condition=models.Q(wielded=False)
                | models.Q(character__isnull=False, for_sale=False),
            ),
        ]


class Tweak(Recorded):
    """An agreed Tweak with its Temper. They sit on one item and travel with it."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    tweak = models.CharField(max_length=200)
    tweak_effects = models.JSONField(default=no_effects)
    temper = models.CharField(max_length=200)
    temper_effects = models.JSONField(default=no_effects)


class Prop(Recorded):
    class State(models.TextChoices):
        KEPT = "kept"
        LOST = "lost"
        BROKEN = "broken"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    origin = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=6, choices=State, default=State.KEPT)
