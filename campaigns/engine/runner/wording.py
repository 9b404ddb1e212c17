"""A refusal that several views share, in the words of the table's ruleset."""

from campaigns.engine.rulesets import ruleset_of
from campaigns.models import Campaign


def directors_only(campaign: Campaign) -> str:
    return f"Only a {ruleset_of(campaign).director} can do that."
