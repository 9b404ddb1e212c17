import pytest
from django.contrib.auth import get_user_model

from campaigns.models import Mention, Note, NoteVersion, Seat
from campaigns.tables.seats.links import issue_link
from campaigns.world.journal.indexing import reindex
from characters.sheets.notes import read_note, write_note
from tests.support.campaign_files import exported, imported, rows_in, text_of
from tests.support.fights import Fight


def sent_to(person):
    return person.html() + person.html("history/") + person.html("stream/", after=0)


def test_no_password_link_or_invite_is_in_the_file(table, ash):
    token = issue_link(table.ana.seat)
    table.ana.do("say", text="Hello", key="a-retry-key")
    secrets = [token, table.ana.seat.link_hash, table.campaign.invite, "a-retry-key"]
    secrets += [
        v for row in get_user_model().objects.values_list("password", "username") for v in row
    ]
    content = exported(table, with_private=True)
    assert [secret for secret in secrets if secret in text_of(content)] == []
    copy = imported(content)
    assert copy.campaign.invite != table.campaign.invite
    assert table.ana.client.get(f"/tables/{copy.id}/").status_code == 404
    assert "Ash" in copy.ana.reads()
    assert copy.member("Ash").seat == copy.ana.seat


def test_a_true_name_and_a_secret_roll_are_still_secret(table, ash, bryn):
    Fight(table, ash, bryn, goblins=1)
    goblin = table.member("Goblin")
    table.director.do("edit_character", member=goblin, name="Morwen", alias="Stranger")
    table.director.do("attack", members=goblin, target=ash, close_in="on", dice="14")
    table.director.do("damage", members=goblin, amount=20)
    table.director.do("fate", question="Is the bridge rotten?", secret="on")
    copy = imported(exported(table))
    for secret in ("Morwen", "rotten"):
        assert secret in sent_to(copy.director)
        assert secret not in sent_to(copy.ana)
    assert "Stranger" in copy.ana.reads()


@pytest.fixture
def confided(table, ash):
    """Each of these words is known only to those whom it names."""
    dee, ana, ben = table.director, table.ana, table.ben
    ana.do("say", text="anaben", to=ben.seat)
    ana.do("say", text="anadee", to=dee.seat)
    ben.do("say", text="bendirectors", secret="on")
    for person, text in ((ana, "anasheet"), (dee, "deesheet")):
        write_note(seat=person.seat, member=ash, text=text, seen="")

    def note(person, audience, title):
        who = {"author": person.seat, "editor": person.seat, "campaign_id": table.id}
        return Note.objects.create(**who, audience=audience, topic="plot", title=title)

    private, shared = note(ana, "private", "anajournal"), note(ana, "shared", "everyone")
    note(dee, "private", "deejournal")
    earlier = {"editor": ana.seat, "saved_at": shared.saved_at}
    NoteVersion.objects.create(note=shared, audience="private", title="anadraft", **earlier)
    NoteVersion.objects.create(note=private, audience="shared", title="anaoldjournal", **earlier)
    Mention.objects.create(note=shared, number=1, target=private)
    Mention.objects.create(note=shared, number=2, words="anadraftmention", current=False)
    Mention.objects.create(note=private, number=1, words="anamention")
    reindex(Note.objects.all())


THEIRS = ["anaben", "anasheet", "anajournal", "anaoldjournal", "anamention", "anadraftmention"]
THEIRS += ['"anadraft"']
DEES = ["anadee", "deesheet", "deejournal"]


def held(content):
    return [word for word in (*THEIRS, *DEES, "bendirectors") if word in text_of(content)]


def test_a_director_exports_only_what_they_may_read(table, confided):
    content = exported(table)
    assert held(content) == [*DEES, "bendirectors"]
    assert [row["target"] for row in rows_in(content, "campaigns.mention")] == [None]
    assert len(rows_in(content, "campaigns.event")) == table.campaign.events.count() - 1
    copy = imported(content)
    assert exported(copy) == content
    assert "anadee" in copy.ana.html("stream/", after=0)
    assert "anadee" not in sent_to(copy.ben)
    assert read_note(seat=copy.director.seat, member=copy.member("Ash")) == "deesheet"
    copy.ana.do("say", text="The log goes on past the gap.")


def test_a_co_director_gets_none_of_the_others_private_things_and_keeps_their_seat(table, confided):
    cy = table.sit("Cy", is_director=True)
    content = exported(table, cy.seat)
    assert held(content) == ["bendirectors"]
    seats = Seat.objects.filter(campaign_id=imported(content).id)
    assert [seat.name for seat in seats if seat.user.is_staff] == ["Cy"]


def test_the_host_can_carry_everything_and_it_stays_with_its_seats(table, confided):
    content = exported(table, with_private=True)
    assert held(content) == [*THEIRS, *DEES, "bendirectors"]
    copy = imported(content)
    assert "anaben" in copy.ben.reads()
    assert read_note(seat=copy.ana.seat, member=copy.member("Ash")) == "anasheet"
    sent = sent_to(copy.director) + copy.director.html(f"cast/{copy.member('Ash').pk}/")
    assert [word for word in THEIRS if word in sent] == []


def test_nothing_of_another_campaign_is_in_the_file(table, ash):
    alone = exported(table)
    other = type(table)("Elsewhere")
    other.director.do("start_scene", title="Far away", cast=[other.lead("Zed", other.ana)])
    assert exported(table) == alone
