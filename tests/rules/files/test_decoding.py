"""Sheets as spreadsheets save them in other languages."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from rules.admin.categories import admin_url
from rules.files.reading import read_file
from rules.models import Pack
from rules.models.d20 import Equipment

pytestmark = pytest.mark.django_db

ROWS = [
    ("cp1251", "Копьё", "Тяжёлое древко с железным остриём."),
    ("cp1250", "Włócznia", "Długa broń z żelaznym grotem."),
    ("cp1250", "Štít", "Těžký dřevěný štít s železným okrajem."),
    ("cp932", "槍", "鉄の穂先がついた長い武器です。"),
    ("gbk", "长矛", "一种带有铁制矛头的长武器。"),
    ("cp950", "長矛", "一種帶有鐵製矛頭的長武器。"),
    ("cp949", "긴 창", "쇠로 만든 날이 달린 무기입니다."),
    ("cp1252", "Épée", ""),
    ("cp1252", "Rüstung", ""),
    ("cp1252", "Poción", ""),
    ("cp1252", "Hache à deux mains", ""),
    ("cp1252", "Thief’s kit", "Worth £5 – or less"),
]


def sheet(name, description=""):
    return f"name;rarity;description\r\n{name};Common;{description}\r\n"


@pytest.mark.parametrize(("code_page", "name", "description"), ROWS)
def test_a_sheet_of_one_row_keeps_its_letters(code_page, name, description):
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
        document = read_file(sheet(name, description).encode(encoding))
        [draft] = document.drafts
        assert (draft.name, draft.values.get("description", "")) == (name, description), encoding
        assert bool(document.letters) == (encoding == code_page)


@pytest.mark.parametrize(("encoding", "name", "description"), [*ROWS, ("utf-8", "Épée", "")])
def test_the_only_such_letters_may_come_late_in_a_long_sheet(encoding, name, description):
    rows = "".join(f"Rope {n};Common;{'Long and strong. ' * 20}\r\n" for n in range(1_000))
    document = read_file(f"{sheet('Axe')}{rows}{name};Rare;{description}\r\n".encode(encoding))
    assert document.drafts[-1].name == name


def test_the_preview_shows_the_letters_and_can_read_them_again(admin_client):
    def hidden(page):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))

    url, file = admin_url(Pack, "import"), SimpleUploadedFile("a", sheet("Δόρυ").encode("cp1253"))
    misread = admin_client.post(url, {"file": file, "name": "Armoury"})
    assert f"<strong>{misread.context['report'].added[0].name}</strong>" in misread.text
    again = {"token": hidden(misread)["token"], "name": "Armoury", "encoding": "cp1253"}
    reread = admin_client.post(url, again)
    assert "<strong>Δόρυ</strong>" in reread.text
    admin_client.post(url, hidden(reread))
    assert Equipment.objects.get(pack__name="Armoury").name == "Δόρυ"


def test_the_command_takes_a_code_page_and_prints_the_letters(tmp_path, capsys):
    (path := tmp_path / "gear.csv").write_bytes(sheet("Kılıç").encode("cp1254"))
    call_command("import_pack", path, "--pack", "Armoury", "--encoding", "cp1254")
    assert Equipment.objects.get(pack__name="Armoury").name == "Kılıç"
    assert "Turkish: Kılıç" in capsys.readouterr().out
