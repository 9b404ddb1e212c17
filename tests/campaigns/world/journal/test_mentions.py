import re

import pytest

from campaigns.models import Note
from tests.support.journal import Editor, send, titles, write


def page(person, note):
    return person.html(f"journal/{note.pk}/")


def reads(person, note):
    return person.reads(f"journal/{note.pk}/")


@pytest.fixture
def duke(table):
    return table.npc("Duke Orsino", alias="A stranger")


def test_mentions_link_both_ways_and_follow_a_new_name(table, ash):
    wick = write(table.ana, "Wick", audience="shared")
    tale = write(table.ben, "Tale", "Run![[ash]] left [[Wick]].", audience="shared")
    assert Editor(table.ana, wick).save(title="Old *Wick* [north]")
    html = page(table.ana, tale)
    assert f'Run!<a href="/tables/{table.id}/cast/{ash.pk}/"' in html
    assert ">Old *Wick* [north]</a>" in html
    assert "Mentioned in Tale" in reads(table.ana, wick)
    assert "Mentioned in Tale" in table.ana.reads(f"cast/{ash.pk}/")
    assert Editor(table.ben, tale).save(title="A tale")
    assert "Mentioned in A tale" in reads(table.ana, wick)
    assert Editor(table.ben, tale).save(text="Nobody.")
    assert "Mentioned in" not in reads(table.ana, wick)


def test_namesakes_are_told_apart(table, ash):
    about = write(table.ana, "Ash")
    note = write(table.ana, "Both", "[[Ash]] [[Ash (note)]]")
    assert list(note.mentions.order_by("number").values_list("member", "target")) == [
        (ash.pk, None),
        (None, about.pk),
    ]


def test_no_true_name_hidden_character_or_hidden_title_reaches_a_player(table, duke):
    table.npc("Zassassin", hidden="on")
    write(table.director, "Zplot", "[[Duke Orsino]] and [[Wick]]", audience="directors")
    text = "[[Duke Orsino]] paid [[Zassassin]] for [[Zplot]]."
    note = write(table.director, "Wick", text, audience="shared")
    assert "A stranger paid someone for something" in reads(table.ana, note)
    assert "Duke Orsino as “A stranger”" in reads(table.director, note)
    editor = Editor(table.ana, note)
    assert editor.save(text=f"{editor.text} Really?")
    sent = table.ana.receives() + table.ana.html("journal/new/")
    for secret in ("Orsino", "Zassassin", "Zplot"):
        assert secret not in sent
        assert not titles(table.ana, q=secret)
    assert Editor(table.director, note).text == f"{text} Really?"


def test_a_lifted_disguise_shows_in_old_notes(table, duke):
    note = write(table.ana, "Odd", "[[A stranger]] waved.")
    table.director.do("edit_character", member=duke, alias="")
    assert "Duke Orsino waved" in reads(table.ana, note)


def test_a_later_disguise_is_not_given_away_by_an_old_mention(table):
    smith = table.npc("Smith")
    note = write(table.ana, "Debts", "[[Smith]] owes us.", audience="shared")
    table.director.do("edit_character", member=smith, alias="The Mask")
    for person in (table.director, table.ana):
        editor = Editor(person, note)
        assert editor.save(text=f"{editor.text} Still.")
    assert "Smith owes us" in reads(table.ana, note)
    assert f"/cast/{smith.pk}/" not in page(table.ana, note)
    assert "Debts" not in table.ana.reads(f"cast/{smith.pk}/")
    assert "Debts" in table.director.reads(f"cast/{smith.pk}/")


def test_a_players_guess_is_never_confirmed(table, duke):
    note = write(table.ana, "Guess", "[[Duke Orsino]] or [[The Plot]]?", audience="shared")
    write(table.director, "The Plot", audience="directors")
    assert Editor(table.director, note).save(topic="plot")
    assert "Duke Orsino or The Plot ?" in reads(table.ana, note)
    assert not note.mentions.exclude(member=None, target=None).exists()


def test_guessing_a_number_does_not_open_a_secret_draft(table, ash):
    note = write(table.director, "Traitor", "[[Ash]]", audience="directors")
    assert Editor(table.director, note).save(text="Who?", audience="shared")
    assert Editor(table.ben, note).save(text="[[Ash #1]] [[#1]]")
    assert f"/cast/{ash.pk}/" not in page(table.ben, note)


@pytest.mark.parametrize("name", ["Room #1", "someone #1"])
def test_a_name_that_ends_in_a_number_is_not_taken_for_another_mention(table, ash, name):
    note = write(table.ana, "Tale", f"[[Ash]] saw [[{name}]].")
    assert Editor(table.ana, note).save(topic="plot")
    assert Editor(table.ana, note).text == f"[[Ash]] saw [[{name}]]."


def test_a_mention_revealed_during_an_edit_survives_it(table):
    spy = table.npc("Spy", hidden="on")
    note = write(table.director, "Tale", "[[Spy]] left.", audience="shared")
    editor = Editor(table.ana, note)
    table.director.do("edit_character", member=spy, hidden="")
    mine = editor.text.replace("left", "ran")
    assert not editor.save(text=mine)  # The line now reads differently, so it comes back once.
    assert editor.save(text=mine)
    assert note.mentions.get(current=True).member == spy


def test_a_mention_waits_for_its_note(table):
    note = write(table.ana, "Tale", "To [[Old Mill]].", audience="shared")
    assert "journal/new/?title=Old+Mill" in page(table.ben, note)
    mill = write(table.ben, "old mill")
    assert "To Old Mill" in reads(table.ana, note)
    assert Editor(table.ben, mill).save(audience="shared")
    assert f"/journal/{mill.pk}/" in page(table.ana, note)
    send(table.ben, f"journal/{mill.pk}/bin/")
    assert "To old mill" in reads(table.ana, note)


def test_a_director_is_warned_of_a_true_name_in_plain_text_and_a_player_is_not(table, duke):
    note = write(table.director, "Plot", "duke orsino did it.", audience="directors")
    editor = Editor(table.director, note)
    assert not editor.save(audience="shared")
    assert "names Duke Orsino, still a secret" in editor.errors
    assert Note.objects.get().audience == "directors"
    assert editor.save(insist="on")
    assert Editor(table.director, note).save(topic="plot")
    write(table.ana, "Guess", "Duke Orsino", audience="shared")


@pytest.mark.parametrize("text", ["[[Orsino|him]]", "[[Ash#Orsino|him]]", "**Or**sino"])
def test_a_true_name_is_noticed_behind_a_label_or_between_marks(table, ash, duke, text):
    editor = Editor(table.director, write(table.director, "Plot", text, audience="directors"))
    assert not editor.save(audience="shared")


def test_a_mention_keeps_its_label_and_heading_through_a_rename(table):
    wick = write(table.ana, "Wick", "## The inn", audience="shared")
    text = "[[Wick#The inn|here]] [[Wick#The inn]]\n\n|a|\n|-|\n|[[Wick\\|there]]|"
    tale = write(table.ana, "Tale", text)
    assert Editor(table.ana, wick).save(title="Old Wick")
    assert Editor(table.ana, tale).text == text.replace("Wick", "Old Wick")
    assert "here Old Wick › The inn a there" in reads(table.ana, tale)
    assert page(table.ana, tale).count(f'/{wick.pk}/#note--at-the-inn" class="name-link"') == 2


def test_a_secret_notes_headings_are_kept_from_a_player_and_survive_their_edit(table):
    write(table.director, "Zplot", audience="directors")
    text = "[[Zplot#Zpoison]], [[Zplot]] and [[Zplot#Zknife|more]]."
    note = write(table.director, "Tale", text, audience="shared")
    editor = Editor(table.ana, note)
    assert "Zp" not in editor.text + page(table.ana, note) + table.ana.html("journal/")
    assert editor.save(text=f"So: {editor.text}")
    assert Editor(table.director, note).text == f"So: {text}"


def test_brackets_inside_code_stay_as_typed(table, ash):
    text = "`[[ash]]` \\[[ash]]\n\n```\n[[ -f x ]]\n```"
    note = write(table.ana, "Code", text)
    assert Editor(table.ana, note).text == text
    assert not note.mentions.exists()


def test_a_stored_mention_inside_code_reads_as_code(table, ash):
    note = write(table.ana, "Code", "[[Ash]]")
    Note.objects.update(text="`[[#1]]`")
    assert "<code>[[Ash]]</code>" in page(table.ana, note)


def test_a_notes_picture_is_asked_for_by_the_name_that_its_reader_knows(table, duke):
    table.npc("Zspy", hidden="on")
    text = "![[Duke Orsino|90]] ![[Zspy]] ![[A map]]"
    html = page(table.ana, write(table.director, "Faces", text, audience="shared"))
    assert re.findall(r'picture/\?name=([^"&]*)', html) == ["A+stranger", "A+map"]
    assert "Orsino" not in html
    assert "Zspy" not in html
