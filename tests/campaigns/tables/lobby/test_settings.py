from django.apps import apps
from django.contrib.auth import get_user_model

from campaigns.engine.signals import table_changed
from campaigns.tables.seats.seating import new_guest, take_seat
from rules.models import Pack
from tests.support.seats import Browser, last_line, press
from tests.support.table import Table, words
from tests.two_worlds.d12 import D12World
from tests.two_worlds.d20 import D20World
from tests.two_worlds.kinds import every_kind


def row_counts():
    models = apps.get_models(include_auto_created=True)
    ours = [model for model in models if model._meta.app_label in ("campaigns", "characters")]
    return {model._meta.label: model._base_manager.count() for model in ours}


def delete(table, name="The Lantern Road"):
    return press(table.director.client, "delete_campaign", table, name=name)


def test_a_new_name_reaches_open_screens(table):
    press(table.director.client, "campaign_settings", table, name="Salt & Iron")
    assert last_line(table) == "Dee renames the campaign to Salt & Iron"
    assert "Salt &amp; Iron" in table.ana.html("stream/", page="frame")


def test_an_archived_campaign_is_read_only_until_reopened(table):
    press(table.director.client, "archive_campaign", table)
    assert "This campaign is archived" in table.ana.reads()
    assert "archived" in table.director.refused("say", status=409, text="Hello")
    assert press(table.director.client, "campaign_settings", table, name="X").status_code == 422
    assert press(table.ana.client, "my_seat", table, name="X").status_code == 422
    press(table.director.client, "reopen_campaign", table)
    assert last_line(table) == "Dee reopens the campaign"
    table.ana.do("say", text="Hello")


def test_deleting_needs_the_name(table):
    page = delete(table, "The Lantern")
    assert page.status_code == 422
    assert "Type “The Lantern Road” to delete it" in words(page.text)
    assert table.ana.get().status_code == 200


def test_deleting_leaves_no_row_of_any_kind_and_spares_other_tables(db):
    other = Table("Elsewhere")
    other.director.do("hand_out", member=other.npc("Bystander"), name="Stick")
    other.director.do("leave_loot", name="Boot")
    before, deleted = row_counts(), set()
    for kind in (D20World, D12World):
        every_kind(world := kind(seed=0, side=1))
        world.table.ana.do("say", text="Psst", to=world.table.ben.seat)
        world.table.director.do("close_session", came=[world.table.ana.seat], came_offered="on")
        deleted |= {label for label, count in row_counts().items() if count > before[label]}
        assert "The Lantern Road is deleted." in delete(world.table).text
        assert row_counts() == before
    assert deleted == before.keys()


def test_deleting_takes_only_the_guests_who_have_nothing_else(table):
    Browser().join(table, "Only here")
    leaver = Browser()
    leaver.join(table, "Left")
    press(leaver, "leave", table)
    traveller, author, other = new_guest(), new_guest(directs=True), Table("Elsewhere")
    Pack.objects.create(name="Homebrew", owner=author)
    take_seat(campaign=table.campaign, user=author, name="Author")
    for each in (table, other):
        take_seat(campaign=each.campaign, user=traveller, name="Traveller")
    delete(table)
    left = get_user_model().objects.order_by("pk")
    assert [user for user in left if user.is_guest] == [traveller, author]
    assert table.ana.user in left


def test_deleting_wakes_open_streams(table, django_capture_on_commit_callbacks):
    woken = []

    def listen(table_id, **_):
        woken.append(table_id)

    table_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        delete(table)
    assert woken == [table.id]
