import pytest
from django.template.loader import render_to_string

from rules.cards import effect_names, entry_card, for_cards
from rules.models import Pack
from rules.models.d20 import Condition, Equipment, Method, Skill, Species, TweakIdea
from tests.rules.authoring import row, stored


@pytest.fixture
def pack(db):
    return Pack.objects.create(name="Ours")


def facts(card):
    return {fact.label: fact.value for fact in card.facts}


def test_a_skill_card_says_everything_with_no_queries(pack, django_assert_num_queries):
    dazed = Condition.objects.create(pack=pack, name="Dazed")
    method = Method.objects.create(pack=pack, name="Fencing")
    feint = Skill.objects.create(pack=pack, name="Feint", method=method, rank=1)
    daze = row(
        "on_success", "apply_condition", condition=str(dazed.uuid), to="targets", lasts="scene"
    )
    Skill.objects.create(
        pack=pack, name="Flourish", description="*Ha!*", method=method, rank=2, xp_cost=4,
        sp_cost=1, limit=1, limit_per="scene", target="enemy", most_targets=2, range=2,
        roll="talent", roll_talent="charm", roll_challenge=2, requires_talent="charm",
        requires_prowess=2, effects=stored(daze),
    ).requires_skills.add(feint)  # fmt: skip
    skill, names = for_cards(pack.skills.all()).get(rank=2), effect_names(pack)

    with django_assert_num_queries(0):
        card = entry_card(skill, names)

    assert card.kind == "Action · Fencing Rank 2"
    assert facts(card) == {
        "Unlock": "4 XP",
        "Cost": "1 SP",
        "Limit": "1 use per Scene",
        "Target": "Up to 2 enemies",
        "Range": "Nearby",
        "Roll": "Charm at Adept",
    }
    assert card.description.strip() == "<p><em>Ha!</em></p>"
    assert card.effects == ("On a Success, each target gains Dazed for the Scene.",)
    assert card.prerequisites == ("a Rank 1 Skill of Fencing", "Feint", "Adept Charm")
    assert {card, entry_card(skill, names)} == {card}


def test_a_weapon_card():
    card = entry_card(Equipment(name="Pike", hands=2, damage=4, affinity="muscle"), {})
    assert card.kind == "Common weapon"
    assert facts(card) == {
        "Damage": "4 Physical",
        "Affinity": "Muscle",
        "Hands": "2",
        "Range": "Melee",
    }


def test_a_species_card_shows_whole_stats_even_at_zero():
    moth = Species(name="Moth", hp_shift=-2, ep_shift=-2, spark=2)
    card = entry_card(moth, {}, {"abilities": [Skill(name="Flit")]})
    stats = {"HP": "8", "SP": "5", "EP": "0", "XP": "12"}
    assert facts(card) == stats | {"Spark": "Adept", "Abilities": "Flit"}


def test_a_tempers_sentences_say_that_they_are_the_tempers():
    idea = TweakIdea(
        tweak="Light", temper="Frail", temper_effects=stored(row("on_use", "break_item"))
    )
    assert entry_card(idea, {}).effects == ("Temper: On use, this item breaks.",)


def test_what_an_author_typed_stays_text():
    remind = stored(row("rest", "remind", text="<i>x</i>"))
    item = Equipment(name="<i>x</i>", description="<i>x</i>", effects=remind)
    html = render_to_string("rules/card.html", {"card": entry_card(item, {})})
    assert html.count("&lt;i&gt;x") == 3
