import re

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import GameSession, Handout, Note
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.writing import NoteDraft, add_note, edit_note
from tests.rules.test_secret_text import texts
from tests.support.campaign_files import exported, imported
from tests.support.journal import Editor, write

OPEN = "Wick has an inn.\n\nThe mayor is kind.\n\nLeave by the bridge."
WHOLE = (
    "Wick has an inn %%Zcellar%%.\n\n> [!secret] Zplot\n> Zmayor pays [[Ash]].\n\n"
    "The mayor is kind.\n\nLeave by the bridge.\n\n%%\nZtroll\n\nZtoll\n%%"
)


def secrets_in(text):
    return set(re.findall(r"Z(?:cellar|plot|mayor|troll|toll|mine)", text))


def pages(person, note):
    paths = [f"journal/{note.pk}/{part}" for part in ("", "edit/", "versions/")]
    paths += ["journal/", "journal/?q=zmayor", "journal/?q=secret", "journal/download/"]
    paths.append(f"cast/{person.table.member('Ash').pk}/")
    sent = (person.client.get(f"/tables/{person.table.id}/{path}").text for path in paths)
    # The token is masked anew for each page.
    return [re.sub(r"[A-Za-z0-9]{64}", "", page) for page in sent]


@pytest.fixture
def wick(table, ash):
    return write(table.director, "Wick", WHOLE, "shared")


def test_a_player_receives_the_same_with_or_without_the_secrets(table, ash):
    note = write(table.ana, "Wick", OPEN, "shared")
    before = pages(table.ana, note)
    assert Editor(table.director, note).save(text=WHOLE)
    assert Editor(table.ben, note).save(text=f"{OPEN} %%Zmine, on [[Ash]]%%")
    assert pages(table.ana, note) == before


def test_those_who_may_read_a_secret_find_it_and_see_it_marked(table, ash, wick):
    assert table.director.html(f"journal/{wick.pk}/").count('class="secret-text"') == 3
    assert "Secret: Zplot Zmayor pays Ash" in table.director.reads("journal/", q="zmayor")
    assert "Wick" in table.director.reads(f"cast/{ash.pk}/")
    assert Editor(table.director, wick).text == WHOLE


def test_they_keep_their_places_through_a_players_edit(table, wick):
    editor = Editor(table.ana, wick)
    assert editor.text == OPEN
    assert editor.save(text="[[Ash]] says:\n" + OPEN.replace("kind", "cruel"))
    assert Editor(table.director, wick).text == "[[Ash]] says:\n" + WHOLE.replace("kind", "cruel")
    assert secrets_in(table.ana.receives()) == set()


@pytest.mark.parametrize("text", ["", "%% and ```", "50%% off\n> quoted", "%%Zmine%%"])
def test_no_edit_by_a_player_loses_one_or_lays_it_bare(table, wick, text):
    assert Editor(table.ana, wick).save(text=text)
    editor = Editor(table.director, wick)
    assert secrets_in(editor.text) == secrets_in(WHOLE + text)
    assert editor.save(title="Wick town")
    assert Editor(table.ana, wick).text == text
    assert secrets_in("".join(pages(table.ben, wick))) == set()


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts, st.lists(texts, min_size=1, max_size=3))
def test_a_players_editor_never_depends_on_a_directors_secret(table, first, edits):
    def opened(person, note):
        names = Names(TableState(table.campaign), Viewer.of(person.seat))
        return NoteDraft.of(Note.objects.get(pk=note.pk), names)

    def save(person, note, change):
        seen = opened(person, note)
        draft = NoteDraft("T", "other", "shared", change(seen.text).strip())
        edit_note(seat=person.seat, note_id=note.pk, draft=draft, seen=seen, insist=True)

    def play(secret):
        with transaction.atomic():
            note = add_note(seat=table.ana.seat, draft=NoteDraft("T", "other", "shared", first))
            save(table.director, note, lambda text: secret + text)
            read = []
            for edit in edits:
                save(table.ana, note, lambda text, edit=edit: text[: len(text) // 2] + edit)
                read += [opened(table.ana, note).text, opened(table.ben, note).text]
            assert secret.strip() in opened(table.director, note).text
            transaction.set_rollback(True)
        return read

    assert play("%%Zplot%%\n\n") == play("")


def test_a_players_secret_is_theirs_and_the_directors(table, wick):
    assert Editor(table.ana, wick).save(text=f"%%Zmine%% {OPEN}")
    editor = Editor(table.director, wick)
    assert editor.save(text=editor.text + "\n\nIt rains.")
    assert Editor(table.ben, wick).save(text="All new.")
    assert secrets_in("".join(pages(table.ana, wick))) == {"Zmine"}
    assert secrets_in("".join(pages(table.ben, wick))) == set()
    assert "Zmine" in table.director.reads(f"journal/{wick.pk}/")


def test_a_clash_shows_a_player_none(table, wick):
    ana, dee = Editor(table.ana, wick), Editor(table.director, wick)
    assert dee.save(text=WHOLE.replace("kind", "rich %%Zmine%%"))
    assert not ana.save(text=OPEN.replace("kind", "poor"))
    assert secrets_in(str(ana.values)) == set()
    assert ana.save()
    assert "Zmine" in Editor(table.director, wick).text


def test_a_mention_inside_a_secret_leaves_no_gap_in_the_numbers(table, ash):
    table.npc("Spy", hidden="on")
    note = write(table.director, "Wick", "%%[[Ash]]%%", "shared")
    assert Editor(table.director, note).save(text="%%[[Ash]]%% [[Spy]]")
    assert Editor(table.ana, note).text == "[[someone #1]]"


def test_a_secret_name_may_be_written_in_a_secret(table):
    table.npc("Duke Orsino", hidden="on")
    write(table.director, "Wick", "A town. %%Orsino's.%%", "shared")
    table.director.do("add_handout", title="Map", text="A town. %%Orsino's.%%", now="on")


def test_laying_a_secret_bare_takes_a_second_tap(table, wick):
    editor = Editor(table.director, wick)
    assert not editor.save(text=WHOLE.removesuffix("%%"))
    assert secrets_in(table.ana.receives()) == set()
    assert editor.save(insist="on")
    assert "Ztroll" in table.ana.reads(f"journal/{wick.pk}/")


@pytest.mark.parametrize("audience", ["directors", "private"])
def test_editing_from_a_draft_of_a_note_that_is_now_shared_warns(table, audience):
    note = write(table.director, "Wick", "The mayor is the killer, and nobody knows.", audience)
    assert Editor(table.director, note).save(text=OPEN, audience="shared")
    editor = Editor(table.director, note, version=note.versions.get().pk)
    assert not editor.save()
    assert not editor.save(text=editor.text.replace("knows", "suspects"))
    assert "killer" not in table.ana.receives()
    assert editor.save(insist="on")
    assert "killer" in table.ana.receives()
    assert Editor(table.director, note, version=note.versions.latest("pk").pk).save()


def test_a_note_that_holds_them_in_its_text_keeps_them_too(table, ash):
    """As every note did in the first release, and still does in its campaign files."""
    who = {
        "campaign_id": table.id,
        "audience": "shared",
        "topic": "place",
        "editor": table.ana.seat,
    }
    text = WHOLE.replace("[[Ash]]", "Ash")
    note = Note.objects.create(**who, author=table.director.seat, title="Wick", text=text)
    own = Note.objects.create(**who, author=table.ana.seat, title="Hers", text="A %%Zmine%%")
    assert secrets_in(table.ana.receives()) == {"Zmine"}
    assert secrets_in(table.ben.receives()) == set()
    for each in (note, own):
        assert Editor(table.ben, each).save(text="New.")
    assert secrets_in(table.ana.receives()) == {"Zmine"}
    assert secrets_in(Editor(table.director, note).text) == secrets_in(WHOLE)


def test_they_keep_their_readers_in_a_moved_campaign(table, wick):
    assert Editor(table.ana, wick).save(text=f"{OPEN} %%Zmine%%")
    copy = imported(exported(table))
    read = [person.get("journal/download/").text for person in (copy.director, copy.ana, copy.ben)]
    assert [*map(secrets_in, read)] == [secrets_in(WHOLE) | {"Zmine"}, {"Zmine"}, set()]


def test_handouts_and_recaps_keep_them_from_players_and_a_change_to_one_is_silent(table, ash):
    director, ana = table.director, table.ana
    director.do("open_session")
    director.do("add_handout", title="Guide", text=WHOLE, now="on")
    director.do("close_session")
    recap = {"session": GameSession.objects.get(), "publish": "on"}
    director.do("write_recap", text=WHOLE, **recap)
    text = WHOLE.replace("Zcellar", "Zmine")
    assert director.do("edit_handout", handout=Handout.objects.get(), text=text).facts is None
    assert director.do("write_recap", text=text, **recap).facts is None
    printed = ana.chronicle("history/chronicle/print/")
    sent = ana.receives() + ana.html("history/", q="mayor") + director.html("screen/") + printed
    assert secrets_in(sent) == set()
    director.do("put_away_handout", handout=Handout.objects.get())
    assert "The mayor is kind." in ana.reads("history/", q="mayor")
    assert "Wick has" not in ana.reads("history/", q="ztroll")
    assert "Wick has" in director.reads("history/", q="ztroll")
    for page in ("handouts/", "home/"):
        assert "Secret: Zmine" in director.reads(page)


def test_joining_two_recaps_opens_no_secret(table):
    for text in ("All %% sure.", "It rained. %%Zplot%%"):
        table.director.do("open_session")
        table.director.do("close_session")
        session = GameSession.objects.latest("pk")
        table.director.do("write_recap", session=session, text=text, publish="on")
    table.director.do("join_session", session=session)
    assert "All %% sure. It rained." in table.ana.reads("home/")
    assert "Zplot" not in table.ana.receives()
