"""Shared code names no ruleset, so that a new one needs its own folders and its key."""

import re
from pathlib import Path

import grimp
import pytest

from campaigns.features import FEATURES, ROOMS
from rules.rulesets import RulesetKey, from_each

ROOT = Path(__file__).parents[1]
PACKAGES = ("proscenium", "campaigns", "characters", "rules")
# The shared modules that do import a ruleset's code. None of them applies it to another ruleset.
EXCEPTIONS = {
    "d12": {
        # Columns of shared tables.
        "campaigns.models.campaign",
        "characters.models.conditions",
    },
    "d20": {
        "campaigns.models.campaign",
        "characters.models.character",
        "characters.models.conditions",
        # They keep a Method's tree of Skills whole.
        "rules.admin.entry_views",
        "rules.files.matching",
        "rules.files.plan",
        "rules.links",
        "rules.removal",
        # They offer its spreadsheets.
        "rules.admin.files",
        "rules.files.reading",
        # It keeps parsed Skills and items.
        "rules.library",
        # The language of effects has Distances, Talents, Cues and items, for verbs that ask.
        "rules.effect_editor.targets",
        *(
            f"rules.resolvers.effects.{name}"
            for name in ("fields", "fits", "ifs", "rows", "sources", "triggers", "words")
        ),
    },
}

every_ruleset = pytest.mark.parametrize("key", RulesetKey.values)


@pytest.fixture
def graph():
    return grimp.build_graph(*PACKAGES, cache_dir=None)


def is_own(module, key):
    """In a folder named by the key, or in a room that serves that ruleset alone."""
    rooms = [room for room, each in zip(ROOMS, FEATURES, strict=True) if [*each.rulesets] == [key]]
    if key == "d20":
        rooms.append("rules.files.spreadsheets")
    return key in module.split(".") or any(f"{module}.".startswith(f"{room}.") for room in rooms)


def importers(graph, key):
    own = {module for module in graph.modules if is_own(module, key)}
    outside = {by for module in own for by in graph.find_modules_that_directly_import(module)} - own
    return {module for module in outside if not module.startswith("campaigns.demo")}


@every_ruleset
def test_only_a_rulesets_own_code_imports_it(graph, key):
    assert importers(graph, key) == EXCEPTIONS.get(key, set())


def test_a_new_import_is_noticed(graph):
    graph.add_import(importer="rules.cards", imported="rules.models.d12.npcs")
    assert importers(graph, "d12") - EXCEPTIONS["d12"] == {"rules.cards"}


@every_ruleset
def test_only_a_rulesets_own_code_names_its_key(key):
    named = re.compile(rf'RulesetKey\.{key.upper()}\b|"{key}"')
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        if not {"migrations", "demo"} & set(path.relative_to(ROOT).parts)
        and named.search(path.read_text(encoding="utf-8"))
    }
    assert {module for module in modules if not is_own(module, key)} == {"rules.rulesets"}


def test_no_two_rulesets_have_a_holder_of_one_value():
    """They would be equal, and each would be offered the other's verbs."""
    each = from_each("rules.resolvers.effects.verbs.{key}", "HOLDERS").values()
    assert len({holder.value for holders in each for holder in holders}) == sum(map(len, each))
