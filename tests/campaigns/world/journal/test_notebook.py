from campaigns.models import Campaign
from tests.support.journal import send, write


def notebook(person):
    return person.get("journal/download/").content.decode()


def jot(person, member, text):
    assert send(person, f"cast/{member.pk}/note/", text=text).status_code == 204


def test_it_holds_the_readers_notes_as_typed_and_nobody_elses(table, ash):
    duke = table.npc("Duke Orsino", alias="A stranger")
    write(table.director, "Wick", "[[Duke Orsino]] lives here.", "shared", topic="place")
    write(table.director, "Plot", "Secret", "directors")
    write(table.ben, "Ben's", "Secret")
    write(table.ana, "diary", "**Dear** <b>diary</b>\n\n[[Ash]] slept.")
    send(table.ana, f"journal/{write(table.ana, 'Binned').pk}/bin/")
    jot(table.ana, duke, "Owes me a Scale.")
    jot(table.ana, ash, "")
    jot(table.ben, duke, "Secret")
    assert notebook(table.ana) == (
        "diary\n=====\nOther · Only me\n\n**Dear** <b>diary</b>\n\n[[Ash]] slept.\n\n\n"
        "Wick\n====\nPlace · Shared\n\n[[A stranger]] lives here.\n\n\n"
        "A stranger\n==========\nPrivate notes\n\nOwes me a Scale.\n"
    )


def test_notes_on_the_hidden_and_the_removed_are_kept_and_read_alike(table):
    spy, extra = table.npc("Spy"), table.npc("Extra")
    jot(table.ana, spy, "Limps.")
    jot(table.ana, extra, "Limps.")
    jot(table.director, extra, "Limps.")
    table.director.do("edit_character", member=spy, hidden="on")
    table.director.do("remove_character", member=extra)
    entry = "Someone\n=======\nPrivate notes\n\nLimps.\n"
    assert notebook(table.ana) == f"{entry}\n\n{entry}"
    assert notebook(table.director).startswith("Extra\n")


def test_it_is_a_text_file_named_for_the_campaign(table):
    Campaign.objects.update(name='Épée "2"\r\n')
    response = table.ana.get("journal/download/")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response["Content-Disposition"].endswith("''%C3%A9p%C3%A9e-2-notes.txt")
    assert response.content == b"There are no notes yet.\n"
