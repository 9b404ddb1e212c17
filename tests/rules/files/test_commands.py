import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from rules.models import Pack


def test_the_commands_work_on_an_empty_data_folder_in_any_locale(tmp_path):
    def run(*arguments):
        environment = {
            **{key: value for key, value in os.environ.items() if key != "DATABASE_URL"},
            "DJANGO_SETTINGS_MODULE": "proscenium.settings",
            "PROSCENIUM_DATA_DIR": str(tmp_path / "data"),
            "PYTHONIOENCODING": "ascii",
        }
        command = [sys.executable, "-m", "proscenium", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    sheet = tmp_path / "arms.csv"
    sheet.write_text("name,rarity\nКопьё,Rare\n", encoding="utf-8")
    assert "Added Equipment “Копьё”" in run("import_pack", sheet, "--pack", "Arms").stdout
    assert json.loads(run("export_pack", "Arms").stdout)["equipment"][0]["name"] == "Копьё"
    sheet.write_text("name,rarity\nКопьё,Редкое\n", encoding="utf-8")
    failed = run("import_pack", sheet, "--pack", "Arms")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Row 2, column B (rarity): “Редкое” is not one of" in failed.stderr


@pytest.mark.django_db
def test_namesakes_are_told_apart_by_number(tmp_path, capsys, django_user_model):
    ada = django_user_model.objects.create_user("ada")
    Pack.objects.create(name="Arms")
    hers = Pack.objects.create(name="Arms", owner=ada)
    sheet = tmp_path / "arms.csv"
    sheet.write_text("name\nAxe")
    for arguments, message in [
        (["export_pack", "Arms"], f"(?s)2 Packs are called “Arms”.*#{hers.pk}, owned by ada"),
        (["import_pack", sheet, "--pack", "Arms"], "2 Packs are called"),
        (["import_pack", sheet, "--pack", "#0"], "There is no Pack #0"),
        (["import_pack", sheet], "Add --pack NAME"),
        (["import_pack", tmp_path / "lost.csv"], "Cannot read"),
        (["export_pack", "Legs"], "No Pack is called “Legs”"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command(*arguments)
    call_command("import_pack", sheet, pack=f"#{hers.pk}")
    assert capsys.readouterr().out.endswith("owned by ada): 1 added, 0 changed, 0 unchanged.\n")
    assert hers.equipment.get().name == "Axe"
