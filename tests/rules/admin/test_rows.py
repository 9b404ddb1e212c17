"""A page that is out of date, after Back or in a second tab, still means the same rows."""

from uuid import uuid4

import pytest

from rules.admin.categories import admin_url
from rules.checks import check_pack
from rules.files.pack_json import write_json
from rules.models.d20 import Method, Skill
from tests.rules.admin.pages import errors, page_of, save, typed
from tests.rules.files.importing import imported
from tests.support.d12_content import evening

NAMES = ["Alpha", "Beta", "Gamma"]


class Rows:
    """One inline of one entry's page."""

    def __init__(self, client, entry, name):
        self.client, self.url, self.name = client, page_of(entry), name
        self.saved = getattr(entry, name)
        self.needs = {"rank": 1} if name == "skills" else {}
        self.saved.all().delete()
        self.send(self.page(new=[{"name": each} for each in NAMES]))

    def page(self, new=(), **changes):
        new = [self.needs | each for each in new]
        return typed(self.client.get(self.url), **{self.name: changes, f"new_{self.name}": new})

    def post(self, data):
        return self.client.post(self.url, data)

    def send(self, data):
        assert not errors(self.post(data))

    def now(self):
        return dict(self.saved.values_list("name", "description"))


@pytest.fixture
def ogre(dana):
    return evening(dana).ogre


@pytest.fixture(params=["skills", "attacks", "weaknesses"])
def rows(request, client, pack):
    if request.param == "skills":
        return Rows(client, Method.objects.create(pack=pack, name="Letters"), "skills")
    ogre = request.getfixturevalue("ogre")
    ogre.weaknesses.all().delete()
    return Rows(client, ogre, request.param)


def test_a_deletion_that_is_sent_again_deletes_no_other_row(rows):
    page = rows.page(Alpha={"DELETE": "on"})
    rows.send(page)
    rows.send(page)
    assert sorted(rows.now()) == ["Beta", "Gamma"]


def test_an_edit_finds_its_row_after_others_have_come_and_gone(rows):
    stale = rows.page(Beta={"description": "Mine"})
    rows.send(rows.page(Alpha={"DELETE": "on"}, new=[{"name": "Aardvark"}]))
    rows.send(stale)
    assert rows.now() == {"Aardvark": "", "Beta": "Mine", "Gamma": ""}


def test_a_new_row_that_is_sent_again_is_the_same_row(rows):
    key = uuid4().hex
    page = rows.page(new=[{"key": key, "name": "Delta"}])
    rows.send(page)
    rows.send(page | {f"{rows.name}-{key}-name": "Epsilon"})
    assert sorted(rows.now()) == ["Alpha", "Beta", "Epsilon", "Gamma"]


def test_two_tabs_cannot_add_namesakes(rows):
    first, second = (rows.page(new=[{"name": "Delta"}]) for _ in range(2))
    rows.send(first)
    assert list(errors(rows.post(second))) == [f"{rows.name}-4-name"]
    assert rows.saved.count() == 4


def test_an_edit_to_a_deleted_row_is_refused_once_and_then_brings_it_back(rows):
    stale = rows.page(Alpha={"description": "Mine"})
    rows.send(rows.page(Alpha={"DELETE": "on"}))
    refusal = rows.post(stale)
    assert list(errors(refusal)) == [""]
    assert "Alpha" not in rows.now()
    rows.send(typed(refusal))
    assert rows.now() == {"Alpha": "Mine", "Beta": "", "Gamma": ""}


def test_a_prerequisite_holds_when_its_new_skill_is_sent_again(client, pack):
    method, key = Method.objects.create(pack=pack, name="Letters"), uuid4().hex
    new = [{"key": key, "name": "Z", "rank": 1}, {"name": "A", "rank": 1, "requires_skills": [key]}]
    page = typed(client.get(page_of(method)), new_skills=new)
    for _ in range(2):
        assert not errors(client.post(page_of(method), page))
    assert method.skills.get(name="A").requires_skills.get().name == "Z"


def test_one_page_can_add_two_methods(client, pack):
    key, url = uuid4().hex, admin_url(Method, "add")
    for name in ("One", "Two"):
        skill = {"key": key, "name": name, "rank": 1}
        assert not errors(save(client, url, name=name, new_skills=[skill]))
    assert Skill.objects.filter(pack=pack).count() == 2


def test_a_weakness_follows_its_attack_through_a_rename_in_another_tab(client, ogre):
    sweep = ogre.attacks.get(name="Sweep").uuid.hex
    stale = typed(client.get(page_of(ogre)), new_weaknesses=[{"name": "Eye", "provokes": sweep}])
    assert not errors(save(client, page_of(ogre), attacks={"Sweep": {"name": "Swipe"}}))
    assert not errors(client.post(page_of(ogre), stale))
    assert dict(ogre.weaknesses.values_list("name", "provokes")) == dict.fromkeys(
        ("Bad Knee", "Eye"), "Swipe"
    )


def test_an_attack_is_not_deleted_under_a_weakness_from_another_tab(client, ogre):
    stale = typed(client.get(page_of(ogre)), attacks={"Club": {"DELETE": "on"}})
    club = ogre.attacks.get(name="Club").uuid.hex
    save(client, page_of(ogre), new_weaknesses=[{"name": "Eye", "provokes": club}])
    assert list(errors(client.post(page_of(ogre), stale))) == ["weaknesses-1-provokes"]
    assert check_pack(ogre.pack) == []


def test_a_page_outlasts_an_import_of_its_npc(client, dana, ogre):
    stale = typed(client.get(page_of(ogre)), attacks={"Club": {"harm": 9}})
    imported(write_json(ogre.pack).replace("Bad Knee", "Worse Knee"), user=dana)
    assert not errors(client.post(page_of(ogre), stale))
    assert (ogre.attacks.get(name="Club").harm, ogre.weaknesses.get().name) == (9, "Worse Knee")
