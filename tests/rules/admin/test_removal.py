import pytest

from campaigns.models import PackChoice, Seat
from characters.models.d20 import Unlock
from rules.admin.categories import admin_url
from rules.copying import copy_pack
from rules.models import Pack
from rules.models.d20 import Condition, Equipment, Method, Skill
from tests.rules.admin.pages import errors, page_of, save, text
from tests.rules.authoring import row, stored


@pytest.fixture
def jab(pack):
    method = Method.objects.create(pack=pack, name="Fencing")
    return Skill.objects.create(pack=pack, name="Jab", method=method, rank=1)


@pytest.fixture
def ash_has_jab(table, ash, dana, jab):
    """At a table that Dana directs."""
    Unlock.objects.create(character=ash.character, skill=jab, xp_paid=2)
    return Seat.objects.create(campaign=table.campaign, user=dana, name="Dana", is_director=True)


def delete(client, content):
    return client.post(admin_url(type(content), "delete", content.pk), {"post": "yes"})


def exists(content):
    return type(content).objects.filter(pk=content.pk).exists()


def test_the_touched_characters_are_named_before_an_edit_or_a_retirement(client, jab, ash_has_jab):
    retiring = admin_url(Method, "retire", id=jab.method_id)
    for url in (page_of(jab), page_of(jab.method), retiring):
        assert "<strong>Ash</strong> in The Lantern Road" in text(client.get(url))
    assert not Method.objects.get(pk=jab.method_id).retired
    client.post(retiring)
    assert Method.objects.get(pk=jab.method_id).retired


def test_what_is_in_use_is_not_deleted_by_any_road(client, pack, jab, ash_has_jab):
    bulk = {"action": "delete_selected", "_selected_action": jab.pk, "post": "yes"}
    for response in (
        delete(client, jab),
        delete(client, jab.method),
        delete(client, pack),
        client.post(admin_url(Skill, "changelist"), bulk),
        save(client, page_of(jab.method), skills={"Jab": {"DELETE": "on"}}),
    ):
        assert "Jab has been used at a table." in text(response)
    assert exists(jab)


def test_what_an_effect_names_is_not_deleted(client, pack):
    dazed = Condition.objects.create(pack=pack, name="Dazed")
    dazing = stored(row("on_use", "apply_condition", condition=str(dazed.uuid), lasts="scene"))
    bell = Equipment.objects.create(pack=pack, name="Bell", effects=dazing)
    assert "The Equipment “Bell” names Dazed, under “Effect 1”." in text(delete(client, dazed))
    assert exists(dazed)

    delete(client, bell)
    delete(client, dazed)
    assert not exists(dazed)


def test_the_last_skill_under_a_rank_is_neither_deleted_nor_retired(client, pack, jab):
    Skill.objects.create(pack=pack, name="Lunge", method=jab.method, rank=2)
    for response in (delete(client, jab), client.post(admin_url(Skill, "retire", id=jab.pk))):
        assert "Rank 2 cannot be reached" in text(response)
    assert "Rank 2 cannot be reached" in errors(save(client, page_of(jab), retired="on"))[""][0]
    assert pack.skills.filter(retired=False).count() == 2

    delete(client, jab.method)
    assert not pack.skills.exists()


def test_an_unused_pack_goes_with_everything_in_it(client, dana, starter):
    mine = copy_pack(pack=starter, owner=dana, name="Mine")
    assert "Mine, with everything in it" in text(client.get(admin_url(Pack, "delete", mine.pk)))
    delete(client, mine)
    assert not exists(mine)


def test_characters_at_other_tables_are_counted_but_not_named(client, jab, ash_has_jab):
    ash_has_jab.delete()
    page, refusal = text(client.get(page_of(jab.method))), text(delete(client, jab))
    assert "<strong>1 Character</strong> in other Directors' campaigns" in page
    assert "Jab has been used at a table." in refusal
    assert "Ash" not in page + refusal


def test_what_was_once_used_is_kept_for_undo(client, jab, ash_has_jab):
    Unlock.objects.update(archived=True)
    assert "Jab has been used at a table." in text(delete(client, jab))


def test_a_campaigns_pack_is_not_deleted(client, table, pack):
    PackChoice.objects.create(campaign=table.campaign, pack=pack, enabled=True)
    assert "A campaign has played with Dana's." in text(delete(client, pack))
    assert exists(pack)
