import pytest

from campaigns.engine.live.reader import RELOAD, Reader
from campaigns.engine.runner.refusals import Forbidden, Stale
from campaigns.models import Seat
from campaigns.tables.lobby.changes import delete_campaign, rename_campaign, set_archived
from campaigns.tables.seats import changes
from tests.support.seats import Browser, browser_of, follow, last_line, press
from tests.support.table import Table, words


def test_a_removed_seat_loses_the_table_its_link_and_its_stream_but_not_its_lead(table):
    browser = Browser()
    seat = browser.join(table, "Cass")
    table.director.do("add_lead", name="Wren", seat=seat)
    stream = follow(browser, table, seat)
    press(table.director.client, "remove_seat", table, seat.pk)
    assert Reader(table.id).read([stream]) == [RELOAD]
    assert browser.sits_as(table) is None
    assert browser.post(seat.link).status_code == 404
    assert last_line(table) == "Dee removes Cass's seat"
    assert "Wren" in table.director.reads("cast/")


def test_a_co_director_directs_until_made_a_player_again(table):
    press(table.director.client, "make_director", table, table.ana.seat.pk)
    assert last_line(table) == "Dee makes Ana a Director"
    press(table.ana.client, "make_player", table, table.director.seat.pk)
    assert [each.get("seats/").status_code for each in (table.ana, table.director)] == [200, 403]
    table.ana.user.refresh_from_db()
    assert not table.ana.user.is_staff


@pytest.mark.parametrize("route", ["make_player", "remove_seat", "leave"])
def test_the_last_director_stays(table, route):
    target = [] if route == "leave" else [table.director.seat.pk]
    page = press(table.director.client, route, table, *target)
    assert "Dee is this table's only Director" in words(page.text)
    assert table.campaign.sequence == 0
    press(table.director.client, "make_director", table, table.ana.seat.pk)
    assert press(table.director.client, route, table, *target).status_code == 200
    assert table.campaign.seats.get(is_director=True, removed=False).name == "Ana"


@pytest.mark.parametrize("route", ["reissue_link", "remove_seat", "make_director", "make_player"])
def test_another_tables_seat_is_out_of_reach(table, route):
    other = Table("Elsewhere")
    before = list(Seat.objects.values())
    page = press(table.director.client, route, table, other.ana.seat.pk)
    assert "That seat is no longer at this table." in page.text
    assert list(Seat.objects.values()) == before


@pytest.mark.parametrize(
    "change",
    [
        lambda dee, ben: changes.rotate_invite(actor=dee),
        lambda dee, ben: changes.reissue_link(actor=dee, seat_id=ben),
        lambda dee, ben: changes.remove_seat(actor=dee, seat_id=ben),
        lambda dee, ben: changes.set_role(actor=dee, seat_id=ben, directs=True),
        lambda dee, ben: rename_campaign(actor=dee, name="Mine"),
        lambda dee, ben: set_archived(actor=dee, archived=True),
        lambda dee, ben: delete_campaign(actor=dee, name="The Lantern Road"),
    ],
)
@pytest.mark.parametrize(
    ("meanwhile", "refusal"),
    [
        ({"is_director": False}, Forbidden),
        ({"removed": True}, Forbidden),
        ({"link_hash": "reissued"}, Stale),
    ],
)
def test_the_actors_seat_is_checked_again_under_the_lock(table, change, meanwhile, refusal):
    Seat.objects.filter(pk=table.director.seat.pk).update(**meanwhile)
    with pytest.raises(refusal):
        change(table.director.seat, table.ben.seat.pk)
    assert table.campaign.sequence == 0


def test_renaming_refuses_a_taken_name_but_not_ones_own(table):
    page = press(table.ana.client, "my_seat", table, name="ben")
    assert (page.status_code, 'value="ben"' in page.text) == (422, True)
    press(table.ana.client, "my_seat", table, name="Ána")
    assert last_line(table) == "Ana is now called Ána"
    assert browser_of(table.ana).sits_as(table) == "Ána"


def test_a_player_leaves_and_may_join_again(table):
    browser = browser_of(table.ana)
    assert "You have left The Lantern Road." in press(browser, "leave", table).text
    assert (browser.sits_as(table), last_line(table)) == (None, "Ana leaves the table")
    assert browser.join(table, "Ana").user == table.ana.user


def test_undo_passes_over_changes_to_seats(table, ash):
    press(table.director.client, "remove_seat", table, table.ben.seat.pk)
    table.director.do("undo")
    assert "Ash" not in table.director.reads("cast/")
    assert table.ben.get().status_code == 404


def test_the_list_of_seats_is_live_for_directors_alone(table):
    Browser().join(table, "Cass")
    assert "4 of 24 seats" in table.director.html("stream/", page="seats")
    assert "At the table" not in table.ana.html("stream/", page="seats")
