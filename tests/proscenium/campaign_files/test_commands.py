import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Campaign
from tests.support.campaign_files import exported, text_of
from tests.support.seats import Browser


def run(*arguments):
    call_command(*map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def test_a_campaign_goes_out_and_comes_in_with_a_link_for_each_seat(table, ash, tmp_path):
    table.ana.do("say", text="between us", to=table.ben.seat)
    file = tmp_path / "road.zip"
    assert "whispers are left out" in run("export_campaign", table.id, file)
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (exported(table), 0o600)
    run("export_campaign", table.id, file, "--replace", "--with-private")
    assert "between us" in text_of(file.read_bytes())

    links = dict(re.findall(r"  (\w+) +http://[^/]+(\S+)", run("import_campaign", file)))
    assert list(links) == ["Dee", "Ana", "Ben"]
    pages = {name: Browser().post(link, follow=True).text for name, link in links.items()}
    assert [name for name in pages if "between us" in pages[name]] == ["Ana", "Ben"]

    said = run("import_campaign", file, "--director", table.director.user.username)
    assert "(signs in as dee-" in said
    assert table.director.user.seats.count() == 2


def test_each_mistake_is_named(table, tmp_path):
    file = tmp_path / "road.zip"
    run("export_campaign", table.id, file)
    for arguments, cause in [
        (("export_campaign", "x", tmp_path / "new.zip"), f"{table.id}  The Lantern Road"),
        (("export_campaign", table.id, file), "add --replace"),
        (("export_campaign", table.id, tmp_path / "no" / "new.zip"), "Cannot write"),
        (("import_campaign", tmp_path / "new.zip"), "Cannot read"),
        (("import_campaign", __file__), "not a Proscenium campaign file"),
        (("import_campaign", file, "--director", table.ana.user), "No Director's account"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(*arguments)
    assert Campaign.objects.count() == 1
