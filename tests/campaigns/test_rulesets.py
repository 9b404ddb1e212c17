"""What shared pages count on, in every ruleset."""

import re
from pathlib import Path

import pytest

from campaigns.engine.projection.panels import PAGES
from campaigns.engine.runner.registry import COMMANDS
from campaigns.models import Campaign
from rules.rulesets import RulesetKey

TEMPLATES = Path(__file__).parents[2] / "templates"
ONE_RULESET = {*RulesetKey.values, "respites", "baggage", "unlocks", "equipment"}
SHARED = "\n".join(
    path.read_text(encoding="utf-8")
    for path in TEMPLATES.rglob("*.html")
    if not ONE_RULESET & set(path.relative_to(TEMPLATES).parts)
)

pytestmark = pytest.mark.parametrize("key", RulesetKey.values)


def test_it_has_every_part(key):
    wanted = set(re.findall(r"ruleset\.parts\.(\w+)", SHARED))
    assert wanted == {path.stem for path in (TEMPLATES / "campaigns" / key / "parts").iterdir()}


def test_it_has_every_command_that_a_shared_page_offers(key):
    offered = set(re.findall(r'{% (?:ask|do) (?:"[^"]*"|[^ "])+ "(\w+)"', SHARED))
    assert {"begin_lead", "house_rules"} <= offered
    assert offered - COMMANDS.at(Campaign(ruleset=key)).keys() == set()
    assert "dock" in PAGES["table"].at(Campaign(ruleset=key))
