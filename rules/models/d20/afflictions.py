"""What befalls a Character, for a while or for good."""

from rules.models.entry import EffectEntry
from rules.resolvers.effects import Holder


class Condition(EffectEntry):
    """A named bundle of passive rows."""

    HOLDER = Holder.CONDITION

    class Meta(EffectEntry.Meta):
        default_related_name = "conditions"


class BaggageSuggestion(EffectEntry):
    HOLDER = Holder.BAGGAGE

    class Meta(EffectEntry.Meta):
        default_related_name = "baggage_suggestions"
        verbose_name = "Baggage suggestion"
