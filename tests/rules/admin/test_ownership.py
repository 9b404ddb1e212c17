"""One Director can neither see nor change another's Pack, and nobody changes a starter."""

import pytest
from django.contrib import admin

from rules.admin.categories import admin_url
from rules.models import KINDS, Pack
from rules.models.d20 import Equipment, Method, Skill, Species
from tests.rules.admin.pages import errors, page_of, save, text

every_kind = pytest.mark.parametrize("model", [Pack, *KINDS["d20"], *KINDS["d12"]])


@pytest.fixture
def theirs(pack, django_user_model):
    """Another Director's Pack, with one of everything. Every name in it is a secret."""
    eli = django_user_model.objects.create_user("secret-eli", is_staff=True)
    theirs = Pack.objects.create(name="Secret Pack", owner=eli)
    made = {}
    for model in KINDS["d20"]:
        links = {"species": made[Species]} if model.__name__ == "ReadyMadeLead" else {}
        if model is Skill:
            links = {"method": made[Method], "rank": 1}
        made[model] = model.objects.create(pack=theirs, name=f"Secret {model.__name__}", **links)
    Skill.objects.create(pack=theirs, name="Secret Ability")
    for owner, name in ((pack.owner, "Dana's tides"), (eli, "Secret Tides")):
        tides = Pack.objects.create(name=name, ruleset="d12", owner=owner)
    for model in KINDS["d12"]:
        model.objects.create(pack=tides, name=f"Secret {model.__name__}")
    return theirs


def one_of(model, pack):
    return pack if model is Pack else model.objects.filter(pack__owner=pack.owner).first()


def everything():
    return [
        list(model.objects.order_by("pk").values())
        for model in (Pack, *KINDS["d20"], *KINDS["d12"])
    ]


def pages_of(content):
    model, pk = type(content), content.pk
    pages = [admin_url(model, view, pk) for view in ("change", "history", "delete")]
    if model is Pack:
        return pages + [admin_url(Pack, view, pk) for view in ("copy", "references", "export")]
    return [*pages, admin_url(model, "copy", id=pk), admin_url(model, "retire", id=pk)]


def act(client, action, content):
    data = {"action": action, "_selected_action": content.pk, "post": "yes"}
    return client.post(admin_url(type(content), "changelist"), data, follow=True)


@every_kind
def test_lists_filters_and_dropdowns_show_nothing_of_anothers(client, theirs, model):
    urls = [admin_url(model, "add", pack=theirs.pk), admin_url(model, "changelist"), "/admin/"]
    if model is not Pack:
        urls.append(admin_url(model, "changelist", pack=theirs.pk))
    for url in urls:
        response = client.get(url)
        assert response.status_code == 200
        assert "Secret " not in text(response)
    found = client.get(admin_url(model, "changelist", q=one_of(model, theirs).name))
    assert found.context["cl"].result_count == 0


@every_kind
def test_direct_urls_and_actions_neither_show_nor_change_anothers(client, pack, theirs, model):
    content, before = one_of(model, theirs), everything()
    data = {"name": "Mine now", "post": "yes", "into": pack.pk}
    responses = [client.get(url, follow=True) for url in pages_of(content)]
    responses += [client.post(url, data, follow=True) for url in pages_of(content)]
    responses += [act(client, action, content) for action in ("delete_selected", "copy", "retire")]
    assert not any("Secret " in text(response) for response in responses)
    assert everything() == before


def test_its_owner_reaches_the_same_pages(client, theirs):
    client.force_login(theirs.owner)
    for model in (Pack, *KINDS["d20"], *KINDS["d12"]):
        for url in pages_of(one_of(model, theirs)):
            assert "Secret " in text(client.get(url)), url


def test_autocomplete_offers_nothing_of_anothers(client, pack, theirs):
    Species.objects.create(pack=pack, name="Secretary bird")
    query = {"app_label": "rules", "model_name": "skill", "field_name": "requires_species"}
    found = client.get("/admin/autocomplete/", query | {"term": "secret"}).json()["results"]
    names = [each["text"] for each in found]
    assert "Secretary bird" in names
    assert "Secret Species" not in names


def test_nothing_can_be_put_into_or_linked_to_anothers_pack(client, pack, theirs, starter):
    item, before = Equipment.objects.create(pack=pack, name="Hat"), everything()
    for target in (theirs, starter):
        assert "pack" in errors(save(client, admin_url(Equipment, "add"), name="X", pack=target.pk))
        copying = client.post(admin_url(Equipment, "copy", id=item.pk), {"into": target.pk})
        assert "into" in copying.context["form"].errors
    secret = theirs.skills.get(method=None).pk
    assert "abilities" in errors(
        save(client, admin_url(Species, "add"), name="X", abilities=[secret])
    )
    skill = {"name": "X", "rank": 1, "requires_skills": [theirs.skills.get(pk=secret).uuid.hex]}
    method = save(client, admin_url(Method, "add"), name="X", new_skills=[skill])
    assert "skills-0-requires_skills" in errors(method)
    assert everything() == before


def test_a_methods_page_cannot_edit_anothers_skill(client, pack, theirs):
    method = Method.objects.create(pack=pack, name="Mine")
    secret, before = theirs.skills.get(rank=1), list(theirs.skills.values())
    for change in ({"name": "Mine now"}, {"DELETE": "on"}):
        skill = {"key": secret.uuid.hex, "id": secret.pk, "rank": 1, **change}
        save(client, page_of(method), new_skills=[skill])
    assert list(theirs.skills.values()) == before


def test_the_preview_names_nothing_of_anothers(client, theirs):
    uuid = theirs.skills.first().uuid
    rows = f'{{"rows": [{{"when": "carried", "do": "grant_skill", "skill": "{uuid}"}}]}}'
    response = client.post(admin_url(Equipment, "preview"), {"pack": theirs.pk, "effects": rows})
    assert "I have a missing Skill" in text(response)


def test_a_director_cannot_give_a_pack_away_or_make_it_a_starter(client, dana, pack, theirs):
    assert not errors(save(client, page_of(pack), owner=theirs.owner_id, is_starter="on"))
    pack.refresh_from_db()
    assert (pack.owner, pack.is_starter) == (dana, False)


@every_kind
def test_starters_are_read_but_not_changed_even_by_the_superuser(admin_client, starter, model):
    content, before = one_of(model, starter), everything()
    page = text(admin_client.get(page_of(content)))
    assert content.name in page
    assert "read-only" in page
    assert 'name="_save"' not in page
    assert admin_client.post(page_of(content), {"name": "Mine"}).status_code == 403
    assert (
        admin_client.post(admin_url(model, "delete", content.pk), {"post": "yes"}).status_code
        == 403
    )
    assert "read-only" in text(act(admin_client, "delete_selected", content))
    if model is not Pack:
        assert "read-only" in text(admin_client.post(admin_url(model, "retire", id=content.pk)))
    assert everything() == before


def test_the_superuser_changes_and_hands_over_anyones_pack(admin_client, dana, theirs):
    assert not errors(save(admin_client, page_of(one_of(Equipment, theirs)), name="Renamed"))
    assert not errors(save(admin_client, page_of(theirs), owner=dana.pk))
    assert Equipment.objects.get(name="Renamed").pack.owner == dana


def test_a_player_gets_no_admin_page(client, pack, django_user_model):
    client.force_login(django_user_model.objects.create_user("player"))
    for url in ["/admin/", *pages_of(pack), admin_url(Skill, "preview")]:
        assert client.get(url).status_code in (302, 403)


def test_table_state_is_not_in_the_admin():
    assert not {model._meta.app_label for model in admin.site._registry} & {
        "campaigns",
        "characters",
    }
