"""Writing for Three Phases."""

import re

import pytest

from rules.admin.categories import admin_url
from rules.cards import effect_names, entry_card
from rules.checks import check_entry, check_pack
from rules.files.pack_json import write_json
from rules.models import KINDS, Pack
from rules.models.d12 import Npc, ReadyMadeCharacter, Tactic, Weakness, Weapon
from rules.models.d20 import Equipment
from tests.rules.admin.pages import errors, page_of, save, text, typed
from tests.rules.authoring import row, stored
from tests.rules.files.importing import content_of
from tests.support.d12_content import evening
from tests.support.table import words


@pytest.fixture
def made(dana):
    return evening(dana)


def applying(condition):
    uuid = str(condition.uuid)
    return stored(row("on_use", "apply_condition", condition=uuid, to="targets", lasts="battle"))


def test_a_first_tactic_asks_for_a_pack_of_its_ruleset_which_then_stays(client, pack):
    naming = client.get(admin_url(Tactic, "add")).url
    back = save(client, naming, name="Tides")
    tides = Pack.objects.get(name="Tides", ruleset="d12")
    assert back.url == admin_url(Tactic, "add", pack=tides.pk)
    assert not errors(save(client, page_of(tides), ruleset="d20"))
    assert Pack.objects.get(pk=tides.pk).ruleset == "d12"


def test_an_entry_goes_only_into_a_pack_of_its_ruleset(client, pack, made):
    assert "pack" in errors(save(client, admin_url(Weapon, "add"), name="X", pack=pack.pk))
    assert "pack" in errors(save(client, admin_url(Equipment, "add"), name="X", pack=made.pack.pk))
    copying = client.post(admin_url(Weapon, "copy", id=made.spear.pk), {"into": pack.pk})
    assert "into" in copying.context["form"].errors
    [problem] = check_entry(Weapon(pack=pack, name="X"))
    assert problem.message == "Dana's is not for Three Phases. A Pack holds one ruleset."


def test_its_pages_use_no_term_of_proscenium(client, made):
    urls = [page_of(made.pack), admin_url(Pack, "export", made.pack.pk)]
    for model in KINDS["d12"]:
        urls += [admin_url(model, "changelist"), page_of(model.objects.filter(pack=made.pack)[0])]
    for url in urls:
        page = words(client.get(url).text)
        assert not re.findall(r"\b(?:HP|Talent|Baggage|Method|Equipment|Director)s?\b", page), url
    assert client.get(admin_url(Pack, "export", made.pack.pk, file="skills.csv")).status_code == 404


def test_an_npc_is_written_whole_on_one_page(client, made, announced):
    attack = {"key": "a", "name": "Bite ", "harm": 2, "effects": applying(made.disadvantage)}
    parts = {"new_attacks": [attack, {}], "new_weaknesses": [{"name": "Gill", "provokes": "a"}]}
    url = admin_url(Npc, "add")
    assert announced(lambda: save(client, url, name="Pike", **parts)) == {made.pack.pk}
    pike = made.pack.npcs.get(name="Pike").profile
    assert (pike.harm_limit, len(pike.attacks), pike.weakness("Gill").penalty) == (4, 1, 2)
    assert pike.attack(pike.weakness("Gill").provokes).harm == 2


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"attacks": {"Sweep": {"DELETE": "on"}}}, "weaknesses-0-provokes"),
        ({"new_attacks": [{"name": "Club"}]}, "attacks-2-name"),
        ({"new_weaknesses": [{"name": "Bad Knee"}]}, "weaknesses-1-name"),
        ({"new_attacks": [{"name": f"A{n}"} for n in range(19)]}, "attacks-20-name"),
        ({"attacks": {"Club": {"harm": 100}}}, "attacks-0-harm"),
    ],
)
def test_a_mistake_in_a_part_is_shown_on_it_and_saves_nothing(client, made, changes, place):
    before = write_json(made.pack)
    response = save(client, page_of(made.ogre), description="Typed at length", **changes)
    assert list(errors(response)) == [place]
    assert "Typed at length" in text(response)
    assert write_json(made.pack) == before


def test_an_attack_and_its_weakness_are_renamed_together(client, made):
    changes = {"attacks": {"Sweep": {"name": "Swipe"}, "Club": {"DELETE": "on"}}}
    assert not errors(save(client, page_of(made.ogre), **changes))
    assert [each.name for each in made.ogre.attacks.all()] == ["Swipe"]
    assert check_pack(made.pack) == []


def test_an_npcs_page_cannot_edit_anothers_part(client, made):
    starters = Weakness.objects.filter(npc__pack__is_starter=True)
    before, theirs = list(starters.values()), starters[0]
    for change in ({"name": "Mine now"}, {"DELETE": "on"}):
        part = {"key": theirs.uuid.hex, "id": theirs.pk, **change}
        save(client, page_of(made.ogre), new_weaknesses=[part])
    assert list(starters.values()) == before


def test_a_new_npc_names_only_conditions_of_its_own_pack(client, dana, made):
    other = Pack.objects.create(name="Other", ruleset="d12", owner=dana)
    attacks = [{"name": "Bite", "effects": applying(made.disadvantage)}]
    response = save(client, admin_url(Npc, "add"), name="X", pack=other.pk, new_attacks=attacks)
    assert "not in this Pack" in errors(response)["attacks-0-effects"][0]


def test_a_copied_npc_brings_its_parts_and_their_conditions_which_then_stay(client, dana):
    hound = Npc.objects.get(name="Strand Hound")
    client.post(admin_url(Npc, "copy", id=hound.pk), {"into": ""})
    mine = dana.packs.get(ruleset="d12")
    mired = mine.d12_conditions.get(name="Mired")
    assert entry_card(mine.npcs.get(), effect_names(mine)) == entry_card(
        hound, effect_names(hound.pack)
    )
    refusal = client.post(admin_url(type(mired), "delete", mired.pk), {"post": "yes"})
    assert "The NPC “Strand Hound” names Mired, under “Drag Down”." in text(refusal)


def test_a_copied_pack_is_whole_and_can_be_deleted(client, dana):
    starter = Pack.objects.get(name="Low Tide")
    client.post(admin_url(Pack, "copy", starter.pk), {"name": "Mine"})
    assert content_of(dana.packs.get()) == content_of(starter)
    client.post(admin_url(Pack, "delete", dana.packs.get().pk), {"post": "yes"})
    assert not dana.packs.exists()


def test_an_edit_that_spoils_a_ready_made_character_warns(client, made):
    saved = save(client, page_of(made.lunge), bonus="on")
    assert "Ready-made Character “Ines”: A new Character has at most" in text(client.get(saved.url))


def test_the_preview_follows_the_typing(client, made):
    changes = {"attacks": {"Club": {"DELETE": "on"}, "Sweep": {"harm": "lots"}}}
    data = typed(client.get(page_of(made.ogre)), new_weaknesses=[{"name": "<b>Eye"}], **changes)
    card = client.post(admin_url(Npc, "preview"), data).text
    assert re.findall(r'entry-name">(.*?)<', card) == ["Ogre", "Sweep", "Bad Knee", "&lt;b&gt;Eye"]
    assert "Bonus Tactic" in client.post(admin_url(Tactic, "preview"), {"bonus": "on"}).text


def test_a_ready_made_characters_page_marks_the_bonus_tactics(client, made):
    offered = client.get(admin_url(ReadyMadeCharacter, "add")).context["adminform"].form["tactics"]
    marked = {(pk.instance.bonus, "Bonus" in label) for pk, label in offered.field.choices}
    assert marked == {(True, True), (False, False)}
