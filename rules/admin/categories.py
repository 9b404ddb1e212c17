"""The kinds of entry, as the admin's front page and a Pack's page list them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Model
from django.urls import reverse

from rules.models import Entry
from rules.models.d12 import D12Condition, D12Skill, Npc, ReadyMadeCharacter, Tactic, Weapon
from rules.models.d20 import (
    BaggageSuggestion,
    Condition,
    Equipment,
    Method,
    NpcTemplate,
    ReadyMadeLead,
    Skill,
    Species,
    TweakIdea,
)
from rules.rulesets import RulesetKey


def admin_url(model: type[Model], view: str, *args: Any, **query: Any) -> str:
    return reverse(f"admin:rules_{model._meta.model_name}_{view}", args=args, query=query)


@dataclass(frozen=True)
class Category:
    model: type[Entry]
    label: str
    blurb: str

    @property
    def list_url(self) -> str:
        return admin_url(self.model, "changelist")

    @property
    def add_url(self) -> str:
        return admin_url(self.model, "add")


CATEGORIES = (
    Category(Method, "Methods", "A tree of Skills in Ranks, all written on one page."),
    Category(Skill, "Skills and Abilities", "An Ability is a Skill outside any Method."),
    Category(Equipment, "Equipment", "Weapons, armour, tools and things that run out."),
    Category(Species, "Species", "Starting Stats, Prowess and Abilities."),
    Category(Condition, "Conditions", "Named states, such as Dazed, that effects apply."),
    Category(NpcTemplate, "NPC templates", "Extras to put on stage. Players never see these."),
    Category(BaggageSuggestion, "Baggage", "Suggestions for what a Drop leaves behind."),
    Category(TweakIdea, "Tweaks and Tempers", "Balanced pairs to offer at the smithy."),
    Category(ReadyMadeLead, "Ready-made Leads", "Characters that a Player can pick and play."),
    Category(Weapon, "Weapons", "Each gives its wielder their Presence."),
    Category(D12Skill, "Skills", "What a Character is good at. A description is enough."),
    Category(Tactic, "Tactics", "What Chance is spent on, Bonus Tactics included."),
    Category(Npc, "NPCs", "With their Attacks and Weaknesses. Players never see these."),
    Category(D12Condition, "Conditions", "Named states, such as Mired, that effects apply."),
    Category(ReadyMadeCharacter, "Ready-made Characters", "For a Player to pick and play at once."),
)


def categories_of(ruleset: str) -> list[Category]:
    return [each for each in CATEGORIES if ruleset == each.model.RULESET]


def navigation(shown: str | None) -> dict[str, Any]:
    """One ruleset's kinds at a time, and a way across to each of the others."""
    others = [(each.label, categories_of(each)[0].list_url) for each in RulesetKey if each != shown]
    return {"categories": categories_of(shown or ""), "other_rulesets": others}


def ruleset_at(path: str) -> str | None:
    return next((each.model.RULESET for each in CATEGORIES if path.startswith(each.list_url)), None)
