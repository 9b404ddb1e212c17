"""Pack files of Three Phases."""

import pytest

from rules.files.documents import FileError
from rules.files.pack_json import write_json
from rules.files.starters import FOLDER
from rules.library import Library
from rules.models import Pack
from rules.models.d12 import Npc
from tests.rules.files.importing import content_in, content_of, exported, imported, refused

pytestmark = pytest.mark.django_db


def test_the_manuals_file_makes_a_pack_of_its_ruleset_and_comes_back_the_same(d12_example):
    pack = imported(d12_example).pack
    assert Pack.objects.get(pk=pack.pk).ruleset == "d12"
    pike = pack.npcs.get().profile
    assert pike.attack(pike.weaknesses[0].provokes).rows[0].do.condition == str(
        pack.d12_conditions.get().uuid
    )
    [written] = exported(pack, "npcs")
    del written["uuid"]
    assert written == d12_example["npcs"][0]
    assert imported(write_json(pack)).summary == "0 added, 0 changed, 6 unchanged"


def test_the_starters_file_makes_a_whole_copy():
    source = (FOLDER / "low-tide.json").read_text("utf-8")
    copy = imported(source).pack
    assert copy.name == "Low Tide (copy)"
    assert content_of(copy) == content_in(source)


def test_a_change_to_one_attack_is_reported_and_reaches_the_library(d12_example):
    first = imported(d12_example).pack
    Library([first], ())
    d12_example["npcs"][0]["attacks"][0] |= {"harm": 0}
    d12_example["npcs"][0]["weaknesses"] = []
    report = imported(d12_example)
    [change] = report.changed
    assert [each.field for each in change.differences] == ["Attacks", "Weaknesses"]
    assert change.differences[0].after.startswith("Capsize (Harm: 0")
    library = Library([report.pack], ())
    pike = library.all(Npc)[0].profile
    assert ([each.harm for each in pike.attacks], pike.weaknesses) == ([0], ())


def test_a_pack_cannot_mix_rulesets(example, d12_example):
    d20, d12 = imported(example).pack, imported(d12_example).pack
    before = write_json(d20), write_json(d12)
    [message] = refused(d12_example, "", chosen=d20)
    assert "This file is for Three Phases, and “Footlights” is for Proscenium" in message
    assert "“Ferrymen” is for Three Phases" in refused(example, "Ferrymen")[0]
    assert "A sheet is for Proscenium" in refused("name,damage\nSword,3", "Ferrymen")[0]
    assert "holds one ruleset" in refused(d12_example | {"uuid": str(d20.uuid)}, "")[0]
    assert 'has "ruleset": "d20"' in refused(d12_example | {"methods": []})[0]
    assert 'has "ruleset": "d12"' in refused(example | {"tactics": []})[0]
    assert "“d6” is not a ruleset" in refused(example | {"ruleset": "d6"})[0]
    assert (write_json(d20), write_json(d12)) == before


def use(do, **more):
    return [{"when": "on_use", "do": do, "to": "targets", **more}]


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("npcs", {"attacks": "Bite"}, "A list of Attacks"),
        ("npcs", {"attacks": ["Bite"]}, "Attack 1 must be an object"),
        ("npcs", {"attacks": [{"harm": 1}]}, "Attack 1 needs a name"),
        ("npcs", {"attacks": [{"name": "A", "harm": 100}]}, "Attack 1, “harm”: “100” is out of"),
        ("npcs", {"attacks": [{"name": "A", "tel": ""}]}, "Did you mean “tell”?"),
        ("npcs", {"attacks": [{"name": "Capsize"}] * 2}, "Another Attack has this name"),
        ("npcs", {"attacks": []}, "“Old hook”, provokes: This NPC has no Attack “Capsize”"),
        ("npcs", {"weaknesses": [{"name": f"W{n}"} for n in range(21)]}, "at most 20 Weaknesses"),
        (
            "npcs",
            {"attacks": [{"name": "A", "effects": use("remove_condition", condition="Soked")}]},
            "Attack “A”, effects: The Pack has no condition “Soked”. Did you mean “Soaked”?",
        ),
        (
            "npcs",
            {
                "attacks": [
                    {"name": "Capsize", "target": "each", "effects": use("move", way="join")}
                ]
            },
            "needs one enemy",
        ),
        ("tactics", {"effects": use("deal_damage", amount=1)}, "deal_damage"),
        ("tactics", {"target": "ally"}, "“Reveal a Weakness”, needs enemies"),
        ("tactics", {"target": "all_enemies", "effects": use("prevent_attack")}, "needs one enemy"),
        ("tactics", {"effects": use("chance", amount=1, **{"for": "battle"})}, "roll no Chance"),
        ("tactics", {"target": "self", "effects": use("move", way="pull")}, "someone else"),
        ("ready_made_characters", {"weapon": "Axe"}, "no weapon “Axe”"),
    ],
)
def test_a_mistake_is_named_once_and_nothing_is_saved(d12_example, section, change, message):
    d12_example[section][0] |= change
    [found] = refused(d12_example)
    assert message in found
    assert f"(“{d12_example[section][0]['name']}”)" in found
    assert not Pack.objects.filter(is_starter=False).exists()


def test_a_ready_made_character_must_be_a_legal_start(d12_example):
    d12_example["tactics"].append({"name": "Dash", "bonus": True})
    d12_example["skills"] = [{"name": name} for name in "ABCD"]
    d12_example["ready_made_characters"][0] |= {"skills": [*"ABCD"], "tactics": ["Splash", "Dash"]}
    skills, tactics = refused(d12_example)
    assert "at most 3 Skills" in skills
    assert "2 Tactics and 1 Bonus Tactic" in tactics


@pytest.mark.parametrize("junk", [None, True, -1, 1.5, "\0", [], [[]], {}, [{"name": 3}]])
def test_junk_in_any_field_of_a_part_is_imported_or_refused(d12_example, junk):
    npc = d12_example["npcs"][0]
    outcomes = set()
    for part in ("attacks", "weaknesses"):
        for field in (*npc[part][0], "effects"):
            spoiled = npc | {part: [npc[part][0] | {field: junk}]}
            try:
                pack = imported(d12_example | {"npcs": [spoiled]}).pack
                outcomes.add(len(pack.npcs.get().profile.attacks))
            except FileError:
                outcomes.add("refused")
    assert outcomes - {1} == {"refused"}
