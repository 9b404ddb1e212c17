from uuid import uuid4

import pytest

from rules.checks import check_entry, check_pack
from rules.checks.d20.tree import check_tree
from rules.models import Pack
from rules.models.d20 import Condition, Equipment, Method, ReadyMadeLead, Skill, Species, TweakIdea
from tests.rules.authoring import row, stored

pytestmark = pytest.mark.django_db
HEAL_ON_SUCCESS = stored(row("on_success", "heal", amount=1))


@pytest.fixture
def pack():
    return Pack.objects.create(name="Mine")


@pytest.fixture
def ladder(pack):
    method = Method.objects.create(pack=pack, name="Fencing")
    return [
        Skill.objects.create(pack=pack, method=method, name=name, rank=rank, xp_cost=2 * rank)
        for rank, name in enumerate(["Lunge", "Feint", "Flourish", "Finale"], 1)
    ]


def said(problems):
    return [str(each) for each in problems]


@pytest.mark.parametrize(
    ("model", "fields", "field", "words"),
    [
        (Skill, {"kind": "trait", "sp_cost": 1}, "sp_cost", "no SP cost"),
        (
            Skill,
            {"kind": "cue", "roll": "fate", "effects": HEAL_ON_SUCCESS},
            "effects",
            "no trigger",
        ),
        (Skill, {"effects": HEAL_ON_SUCCESS}, "effects", "there is no roll"),
        (
            Skill,
            {"effects": stored(row("on_use", "heal", amount=1, to="targets"))},
            "effects",
            "“Me”",
        ),
        (Skill, {"effects": {}}, "effects", "must be an object"),
        (Skill, {"roll": "attack", "roll_talent": "spark"}, "target", "An attack needs"),
        (Skill, {"roll": "talent"}, "roll_talent", "Choose the Talent"),
        (Skill, {"rank": 2}, "method", "needs a Method"),
        (Skill, {"limit": 2}, "limit_per", "needs a period"),
        (Skill, {"target": "nobody"}, "target", "not a valid choice"),
        (Skill, {"description": "x" * 10_001}, "description", "the most is 10000"),
        (Equipment, {"damage": 3}, "affinity", "needs an Affinity"),
        (
            Equipment,
            {"hands": 0, "effects": stored(row("wielded", "dice", amount=1))},
            "effects",
            "no hands",
        ),
        (Equipment, {"effects": stored(row("hit", "spend_item"))}, "uses", "how many uses"),
        (
            Equipment,
            {"effects": stored(row("carried", "grant_skill", skill=str(uuid4())))},
            "effects",
            "not in this Pack",
        ),
        (Condition, {"effects": HEAL_ON_SUCCESS}, "effects", "a condition cannot"),
        (
            TweakIdea,
            {
                "tweak": "a",
                "temper": "b",
                "tweak_effects": stored(row("wielded", "damage_dealt", amount=1)),
            },
            "tweak_effects",
            "never",
        ),
    ],
)
def test_a_problem_names_its_field(pack, model, fields, field, words):
    [problem] = check_entry(model(pack=pack, name="Thing", **fields))
    assert problem.field == field
    assert words in problem.message


def test_a_sound_pack_has_no_problems(pack, ladder):
    dazed = Condition.objects.create(pack=pack, name="Dazed")
    daze = row("on_use", "apply_condition", condition=str(dazed.uuid), lasts="scene")
    Equipment.objects.create(pack=pack, name="Wine", effects=stored(daze))
    Skill.objects.create(pack=pack, name="Heckle", kind="cue", description="Only text.")
    assert check_pack(pack) == []


def test_names_do_not_repeat_and_references_stay_home(pack, ladder):
    assert [each.field for each in check_entry(Method(pack=pack, name="Fencing"))] == ["name"]
    stray = Skill(
        pack=Pack.objects.create(name="Other"), name="Stray", method=ladder[0].method, rank=1
    )
    problems = check_entry(stray, {"requires_skills": ladder[:1]})
    assert [each.field for each in problems] == ["method", "requires_skills"]


def test_an_unreachable_rank_is_named_once(pack, ladder):
    expected = ["Skill “Flourish”: Rank 3 cannot be reached: Fencing has no Rank 2 Skill on offer."]
    assert said(check_tree(pack, removed=[ladder[1]])) == expected
    pack.skills.filter(name="Feint").update(retired=True)
    assert said(check_pack(pack)) == expected
    pack.methods.update(retired=True)
    assert check_pack(pack) == []


def test_an_unsaved_method_is_checked(pack):
    skill = Skill(pack=pack, name="Leap", method=Method(pack=pack, name="Dance"), rank=2)
    assert check_entry(skill) == []
    assert [each.field for each in check_tree(pack, [(skill, [])])] == ["rank"]


def test_circular_prerequisites(pack, ladder):
    lunge, feint, *_ = ladder
    assert said(check_tree(pack, [(lunge, [feint])])) == [
        "Skill “Lunge”: It needs Feint, which it must come before."
    ]
    feint.requires_skills.add(lunge)
    assert (
        "circle: Lunge needs Feint needs Lunge." in check_tree(pack, [(lunge, [feint])])[0].message
    )


def test_a_ready_made_lead_is_a_legal_build(pack, ladder):
    lead = ReadyMadeLead(
        pack=pack, name="Ash", species=Species.objects.create(pack=pack, name="Elf")
    )
    crown = Equipment.objects.create(pack=pack, name="Crown", rarity=3)
    assert check_entry(lead, {"skills": ladder[:3]}) == []
    ladder[3].requires_talent, ladder[3].requires_prowess = "charm", 2
    problems = check_entry(lead, {"skills": [*ladder[:2], ladder[3]], "equipment": [crown]})
    assert [each.message for each in problems] == [
        "Crown is Rare. New Leads take Common items.",
        "These Skills cost 14 XP, and a new Elf has 12.",
        "Finale needs a Rank 3 Skill of Fencing.",
        "Finale needs Adept Charm.",
    ]
    assert check_entry(lead.species, {"abilities": ladder[:1]})[0].field == "abilities"
