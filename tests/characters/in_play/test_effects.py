import pytest

from campaigns.models import Campaign
from characters.in_play.effects import handler_of
from rules.resolvers.effects.verbs import d12, d20
from rules.resolvers.effects.verbs.base import ModifierVerb
from rules.rulesets import from_each


def test_each_table_carries_out_every_verb_that_its_ruleset_can_trigger():
    for key, holders in from_each("rules.resolvers.effects.verbs.{key}", "HOLDERS").items():
        for verb in holders.verbs.values():
            if not issubclass(verb, ModifierVerb | d20.OfferCue):
                assert handler_of(Campaign(ruleset=key), verb)


def test_a_handler_is_only_at_the_tables_of_the_feature_that_lists_it():
    with pytest.raises(NotImplementedError):
        handler_of(Campaign(ruleset="d20"), d12.Heal)
