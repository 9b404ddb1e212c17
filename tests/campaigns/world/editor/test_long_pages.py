from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Note, Seat
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.merging import merge
from campaigns.world.journal.projection import page_text
from campaigns.world.journal.secrets import carried
from rules import apart, limits
from rules.markdown import render_with_secrets
from rules.secret_text import split, weave
from tests.support.campaign_files import exported, imported
from tests.support.journal import Editor, roll_buttons, send, write
from tests.support.sheets import upload


def chapters(count):
    one = (
        "## Day {0}\n\n[[Place {0}]] " + "and the ferry waits " * 21 + "\n\n> [!secret] Bribe {0}."
    )
    return "\n\n".join(map(one.format, range(count)))


def test_a_full_page_is_saved_in_few_queries_drawn_whole_and_keeps_its_secrets(table):
    text = f"{chapters(limits.SECRETS)}\n\n`[[code]]` **The end**"
    assert 0.9 * limits.PAGE < len(text) <= limits.PAGE
    with CaptureQueriesContext(connection) as queries:
        note = write(table.director, "Almanac", text, audience="shared")
    assert len(queries) < 100
    html = table.ana.html(f"journal/{note.pk}/")
    assert html.count("No page yet") == limits.SECRETS
    assert "<code>[[code]]</code> <strong>The end</strong>" in html
    assert "Bribe" not in html

    editor = Editor(table.ana, note)
    assert editor.save(text=editor.text.replace("]] and", "]], and"))
    assert Editor(table.director, note).text == text.replace("]] and", "]], and")
    assert "Read this version" in table.ana.html(f"journal/{note.pk}/versions/")


def test_a_full_page_in_any_script_fits_the_form_beside_what_it_was(table):
    text = "𠮷" * limits.PAGE
    note = write(table.ana, "Long", text)
    values = Editor(table.ana, note).values | {"text": f"a{text[1:]}"}
    path, kind = f"/tables/{table.id}/journal/{note.pk}/edit/", "application/x-www-form-urlencoded"
    assert table.ana.client.post(path, urlencode(values), content_type=kind).status_code == 302


def test_a_long_page_is_filled_in_again_only_when_it_would_read_differently(table):
    duke = table.npc("Duke Orsino", alias="A stranger")
    wick = write(table.director, "Wick", audience="shared")
    text = f"[[Wick]] [[Duke Orsino]] [[Place 1]] {chapters(30)}"
    note = write(table.director, "Almanac", text, audience="shared")

    def read():
        viewer = Viewer.of(Seat.objects.get(campaign=table.id, name="Ana"))
        names = Names(TableState.snapshot(table.id), viewer)
        return page_text(names, Note.objects.get(pk=note.pk))

    last = read()
    table.director.do("fate")
    assert read() is last
    block = table.director.html(f"journal/{note.pk}/").split("&quot;block&quot;: &quot;")[1][:32]
    for change in (
        lambda: Editor(table.director, wick).save(title="Wyke"),
        lambda: send(table.director, f"journal/{wick.pk}/bin/"),
        lambda: write(table.ben, "Place 1", audience="shared"),
        lambda: type(duke).objects.filter(pk=duke.pk).update(hidden=True),
        lambda: table.director.do("reveal_secret", note=note.pk, block=block),
        lambda: table.director.do("undo"),
    ):
        change()
        assert read().markdown != last.markdown
        last = read()


def test_long_edits_merge_line_by_line():
    lines = [f"Line {n}" if n % 3 else "" for n in range(30_000)]
    base = "\n".join(lines) + "End"
    mine, theirs = base.replace("1\n", "1!\nNew\n"), base.replace("5\n", "5?\n")
    assert merge(base, mine, theirs) == (mine.replace("5\n", "5?\n"), False)


def test_secrets_stay_secret_in_a_text_that_was_wholly_rewritten():
    old, secrets = split(chapters(300))
    new = "ab ba " * 20_000 + "end"
    again, found = split(weave(new, carried(secrets, old, new)))
    assert (again, [each.core for each in found]) == (new, [each.core for each in secrets])


@pytest.mark.parametrize("line", ["- Ash\n", "- [ ] rope\n", "Ash\n"])
def test_a_long_list_of_short_lines_is_drawn_whole(line):
    assert "<strong>End" in render_with_secrets(f"{line * 3000}\n**End**")


def test_a_long_text_that_cannot_be_drawn_in_time_is_shown_as_typed(monkeypatch):
    monkeypatch.setattr(apart, "SECONDS", 0.001)
    html = render_with_secrets("**<b>** %%one%% " + "a" * apart.LONG)
    assert '**&lt;b&gt;** <span class="secret-text">' in html


def test_a_full_page_and_its_picture_move_with_the_campaign(table):
    embed = send(table.ana, "journal/add-picture/", picture=upload()).json()["embed"]
    text = f"{embed} {'𠮷' * (limits.PAGE - 100)}"
    write(table.ana, "Long", text, audience="shared")
    moved = imported(exported(table))
    note = Note.objects.get(campaign=moved.id)
    assert Editor(moved.ana, note).text == text
    address = f"journal/pictures/{note.mentions.get().attachment.picture}"
    assert moved.ana.get(address).status_code == 200


def test_a_table_in_a_long_page_is_rolled_on(table):
    note = write(table.ana, "Almanac", f"{chapters(90)}\n\n## d2\n\n1. Fog\n2. Fog")
    table.ana.do("roll_table", **roll_buttons(table.ana.html(f"journal/{note.pk}/"))[0])
    assert "Fog" in table.ana.reads()
