from campaigns.models import PrivateNote
from rules import limits


def write(person, member, text, seen=""):
    url = f"/tables/{person.table.id}/cast/{member.pk}/note/"
    return person.client.post(url, {"text": text, "seen": seen})


def test_a_note_reaches_nobody_else_and_neither_story_nor_undo(table, ash):
    table.director.do("damage", members=ash, amount=1)
    sequence = table.campaign.sequence
    assert write(table.ana, ash, "\nI am the </textarea> heir").status_code == 204
    assert write(table.director, ash, "Doomed in act three").status_code == 204
    assert table.campaign.sequence == sequence
    table.director.do("undo")

    own = table.ana.receives()
    assert ">\n\nI am the &lt;/textarea&gt; heir</textarea>" in own
    assert "Doomed in act" not in own
    assert "; heir" not in table.director.receives() + table.ben.receives()


def test_a_second_tab_is_shown_what_it_would_overwrite(table, ash):
    write(table.ana, ash, "One\r\ntwo")
    refused = write(table.ana, ash, "Three")
    assert (refused.status_code, refused.content) == (409, b"One\ntwo")
    assert write(table.ana, ash, "One\ntwo").status_code == 204  # A retry of the first.
    assert write(table.ana, ash, "Three", seen="One\ntwo").status_code == 204
    assert PrivateNote.objects.get().text == "Three"


def test_a_note_that_cannot_be_kept_is_refused_with_the_cause(table, ash):
    assert write(table.ana, ash, "x" * limits.NOTES).status_code == 204
    assert b"these have 20,001" in write(table.ana, ash, "x" * (limits.NOTES + 1)).content
    assert b"null character" in write(table.ana, ash, "a\0").content
    assert write(table.ana, table.npc("Spy", hidden="on"), "Hm").status_code == 404
    assert PrivateNote.objects.get().text == "x" * limits.NOTES
