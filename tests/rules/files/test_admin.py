import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.files.spreadsheets.writing import SHEETS
from rules.models import Pack
from rules.models.d20 import Equipment
from tests.rules.files.importing import imported

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client, django_user_model):
    user = django_user_model.objects.create_user("ada", is_staff=True)
    client.force_login(user)
    return user


def send(client, content=None, **fields):
    if content is not None:
        fields["file"] = SimpleUploadedFile("any.csv", content.encode())
    return client.post(reverse("admin:rules_pack_import"), fields)


def hidden(response):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text))


def export_url(pack):
    return reverse("admin:rules_pack_export", args=[pack.pk])


def test_a_preview_saves_nothing_and_a_confirmation_imports_once(client, ada):
    preview = send(client, "name,damage\n<b>Axe</b>,2", name="Arms")
    assert "“&lt;b&gt;Axe&lt;/b&gt;” has damage but no affinity" in preview.text
    assert "<b>Axe" not in preview.text
    assert not ada.packs.exists()
    done, again = send(client, **hidden(preview)), send(client, **hidden(preview))
    pack = ada.packs.get()
    assert done.url == reverse("admin:rules_pack_change", args=[pack.pk])
    assert "imported already" in again.text
    assert pack.equipment.get().damage == 2


def test_a_stale_preview_is_shown_again(client, ada):
    pack = Pack.objects.create(name="Arms", owner=ada)
    preview = send(client, "name,hands\nAxe,2", pack=pack.pk)
    Equipment.objects.create(pack=pack, name="Axe", hands=0)
    fresh = send(client, **hidden(preview))
    assert "changed since the preview" in fresh.text
    assert pack.equipment.get().hands == 0
    send(client, **hidden(fresh))
    assert pack.equipment.get().hands == 2


def test_mistakes_lose_neither_the_file_nor_the_typing(client, ada):
    unnamed = send(client, "name\nAxe")
    assert "does not say which Pack" in unnamed.text
    assert "1 to add" in send(client, **hidden(unnamed), name="Arms").text
    faulty = send(client, "name,rarity\nAxe,Epic", name="Arms")
    assert "Row 2, column B (rarity)" in faulty.text
    assert 'value="Arms"' in faulty.text


def test_another_directors_pack_and_upload_are_out_of_reach(client, ada, django_user_model):
    hers = Pack.objects.create(name="Secrets", owner=ada)
    preview = send(client, "name\nAxe", pack=hers.pk)
    client.force_login(django_user_model.objects.create_user("bo", is_staff=True))
    assert "Secrets" not in client.get(reverse("admin:rules_pack_import")).text
    assert "Choose a file" in send(client, **{**hidden(preview), "pack": "", "name": "Mine"}).text
    assert "Select a valid choice" in send(client, "name\nAxe", pack=hers.pk).text
    assert client.get(export_url(hers), {"file": "json"}).status_code == 404
    client.force_login(django_user_model.objects.create_user("player"))
    assert send(client, "name\nAxe", name="Mine").status_code == 302
    assert not Pack.objects.filter(name="Mine").exists()


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('a"; x=\r\n../b', 'attachment; filename="a-x-b.json"'),
        ("검술", "attachment; filename*=utf-8''%EA%B2%80%EC%88%A0.json"),
        ("?!", 'attachment; filename="pack.json"'),
    ],
)
def test_download_names_are_safe(client, ada, name, header):
    response = client.get(export_url(Pack.objects.create(name=name, owner=ada)), {"file": "json"})
    assert response["Content-Disposition"] == header
    assert json.loads(response.content)["name"] == name


def test_every_offered_download_imports(client, ada, example):
    pack = imported(example, user=ada).pack
    for url, count in {
        export_url(pack): 5,
        reverse("admin:rules_pack_import"): len(SHEETS),
    }.items():
        links = re.findall(r'href="(\?(?:file|template)=[\w.]+)"', client.get(url).text)
        assert len(links) == count
        for link in links:
            report = imported(client.get(url + link).content, user=ada, chosen=pack)
            assert report.changed == []
            assert report.added or report.unchanged
