import logging

import pytest

from proscenium.serving import static
from proscenium.serving.logs import DiscreetFormatter
from proscenium.serving.prefix import check_prefix


@pytest.mark.parametrize(
    ("prefix", "refused"),
    [(None, False), ("/table", False), ("/tables", True), ("/admin/x", True), ("/static", True)],
)
def test_a_sub_path_may_not_be_one_of_our_own(settings, prefix, refused):
    settings.FORCE_SCRIPT_NAME = prefix
    assert bool(check_prefix()) == refused


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("Error: /join/Zm9v-YmFy_Zm9vYmFyZm9v/", "Error: /join/<secret>/"),
        ("Error: /seat/Zm9v-YmFy_Zm9vYmFyZm9vYmFyZm9vYm.", "Error: /seat/<secret>."),
        ("?next=%2Fjoin%2FZm9v-YmFy_Zm9vYmFyZm9v%2F", "?next=%2Fjoin%2F<secret>%2F"),
        ("/migrations/0002_links_and_sign_up.py", "/migrations/0002_links_and_sign_up.py"),
    ],
)
def test_logs_hide_secrets_and_keep_file_names(line, logged):
    assert DiscreetFormatter().format(logging.makeLogRecord({"msg": line})).endswith(logged)


def test_static_files_are_collected_only_when_they_change(settings, tmp_path):
    source, collected = tmp_path / "source" / "a.css", tmp_path / "collected" / "a.css"
    source.parent.mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], collected.parent
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    source.write_text("one")
    static.collect_if_changed()
    collected.write_text("left alone")
    static.collect_if_changed()
    assert collected.read_text() == "left alone"
    source.write_text("two")
    static.collect_if_changed()
    assert collected.read_text() == "two"


def test_static_files_need_no_collecting_outside_serve(client):
    assert client.head("/static/css/theme.css").status_code == 200
