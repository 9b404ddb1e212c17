"""What befalls a Character, for a while or for good."""

from rules.models.entry import EffectEntry
from rules.resolvers.effects.verbs.d20 import D20Holder


class Condition(EffectEntry):
    """A named bundle of passive rows."""

    HOLDER = D20Holder.CONDITION

    class Meta(EffectEntry.Meta):
        default_related_name = "conditions"


class BaggageSuggestion(EffectEntry):
    HOLDER = D20Holder.BAGGAGE

    class Meta(EffectEntry.Meta):
        default_related_name = "baggage_suggestions"
        verbose_name = "Baggage suggestion"
