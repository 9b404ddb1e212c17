"""A Director can hand out a seat, and so take it. Its private past stays shut to them."""

import io
import re
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.engine.live.reader import RELOAD, Reader
from campaigns.models import Seat
from campaigns.tables.seats.seating import new_guest
from tests.campaigns.tables.preview.test_view_as import addresses
from tests.campaigns.test_routes import RULESETS
from tests.support.journal import Editor, send, write
from tests.support.seats import (
    Browser,
    ask_a_player,
    browser_of,
    confirm,
    follow,
    handed_out,
    press,
    shown_link,
    sign_in,
    sitting_in,
)
from tests.support.table import Table

NEW_PASSWORD = "a curtain of velvet"


@pytest.fixture
def ana(table):
    """A guest, with a diary."""
    Seat.objects.filter(pk=table.ana.seat.pk).update(user=new_guest(), link_hash="lost")
    table.ana.seat.refresh_from_db()
    table.ana.client = sitting_in(table.ana.seat)
    write(table.ana, "Diary", "Zdiary")
    return table.ana


def reads_diary(browser, table):
    return "Zdiary" in browser.get(reverse("download_notes", args=[table.id])).text


def add_password(browser, table, name):
    form = {"username": name, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    press(browser, "add_password", table, **form)
    assert browser.user.username == name


def reset_by_the_owner(table, person, browser):
    table.director.user.is_superuser = True
    table.director.user.save()
    page = table.director.client.post(
        reverse("make_reset_link", args=[person.user.pk]), follow=True
    )
    form = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    browser.post(re.search(r"/accounts/link/[\w-]+/", page.text)[0], form)
    assert browser.user == person.user


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_route_shows_the_past_until_she_gives_her_password(db, ruleset):
    table = Table(ruleset=ruleset)
    ana, lead = table.ana, RULESETS[ruleset].lead(table)
    whisper = ana.do("say", text="hush Zfromana", to=table.ben.seat)
    table.ben.do("say", text="hush Ztoana", to=ana.seat)
    send(ana, f"cast/{lead.pk}/note/", text="Zsheetnote")
    diary = write(ana, "Ztitle", f"hush Zdiary [[{lead.character.name}]]")
    shared = write(ana, "Open", "Zdraft")
    assert Editor(ana, shared).save(audience="shared", text="See [[Ztitle]]")
    private = {"Zfromana", "Ztoana", "Zsheetnote", "Ztitle", "Zdiary", "Zdraft"}
    paths = [
        f"journal/{n.pk}/{part}" for n in (diary, shared) for part in ("", "edit/", "versions/")
    ]
    paths += [f"journal/{shared.pk}/edit/?version={shared.versions.get().pk}"]
    paths += [f"history/{whisper.sequence}/", f"stream/?page=journal_note&subject={diary.pk}"]
    urls = [*addresses(table, ruleset, lead), *(f"/tables/{table.id}/{path}" for path in paths)]

    def found(browser):
        sent = b"".join(browser.get(url, follow=True).getvalue() for url in urls)
        return {word for word in private if word.encode() in sent}

    browser = handed_out(table, ana.seat)
    assert (browser.sits_as(table), found(browser)) == ("Ana", set())
    sign_in(browser, ana.user.username)
    assert found(browser) == private


def test_her_password_throws_out_whoever_took_the_link(table):
    director = handed_out(table, table.ana.seat)
    stream = follow(director, table, table.ana.seat)
    assert sign_in(Browser(), table.ana.user.username).sits_as(table) == "Ana"
    assert (director.sits_as(table), Reader(table.id).read([stream])) == (None, [RELOAD])


def test_what_is_written_under_the_seal_is_read_and_replaces_nothing(table, ash):
    ana, path = table.ana, f"cast/{ash.pk}/note/"
    send(ana, path, text="Before")
    diary = write(ana, "Diary", "Zdiary")
    ana.client = handed_out(table, ana.seat)
    assert send(ana, path, text="After", seen="Before").content == b""
    assert send(ana, path, text="After").status_code == 204
    assert send(ana, f"journal/{diary.pk}/bin/").status_code == 404
    assert write(ana, "Diary", "Zdiary") != diary
    table.ben.do("say", text="Zlater", to=ana.seat)
    assert "Zlater" in ana.reads()
    assert ana.get(f"cast/{ash.pk}/").context["note"] == "After"
    sign_in(ana.client, ana.user.username)
    assert ana.get(f"cast/{ash.pk}/").context["note"] == "Before\n\nAfter"
    assert send(ana, path, text="Both", seen="Before\n\nAfter").status_code == 204
    assert ana.get(f"cast/{ash.pk}/").context["note"] == "Both"


def test_a_second_link_seals_what_was_written_under_the_first(table, ana):
    ana.client = handed_out(table, ana.seat)
    write(ana, "Later", "Zdiary again")
    assert reads_diary(ana.client, table)
    assert not reads_diary(handed_out(table, ana.seat), table)


def test_the_directors_copy_of_a_link_is_spent_but_a_resent_form_is_not(table, ana):
    link = shown_link(press(table.director.client, "reissue_link", table, ana.seat.pk))
    form = {"key": Browser().get(link).context["form"]["key"].value()}
    Browser().post(link, form)
    phone, laptop, director = Browser(), Browser(), Browser()
    laptop.post(shown_link(phone.post(link, form, follow=True)))
    assert director.post(link).status_code == 404
    assert [each.sits_as(table) for each in (phone, laptop, director)] == ["Ana", "Ana", None]
    assert not reads_diary(laptop, table)


def test_a_player_confirms_the_one_browser_whose_number_they_hear(table, ana):
    hers, other = Browser(), handed_out(table, ana.seat)
    hers.post(shown_link(other.get(f"/tables/{table.id}/")))
    codes = {ask_a_player(other, table), code := ask_a_player(hers, table)}
    told = table.ben.html("stream/")
    assert reverse("confirm_seat", args=[table.id, ana.seat.pk]) in told
    assert f">{code}<" not in told
    wrong = next(each for each in ("0000", "0001", "0002") if each not in codes)
    assert confirm(table.ben.client, table, ana.seat, wrong).status_code == 422
    assert not reads_diary(hers, table)
    confirm(table.ben.client, table, ana.seat, code)
    assert (reads_diary(hers, table), other.sits_as(table)) == (True, None)
    assert sitting_in(link=shown_link(hers.get(f"/tables/{table.id}/"))).sits_as(table) == "Ana"


def test_a_player_turns_down_a_request_that_she_did_not_make(table, ana):
    code = ask_a_player(taken := handed_out(table, ana.seat), table)
    press(table.ben.client, "confirm_seat", table, ana.seat.pk, no="")
    assert reverse("confirm_seat", args=[table.id, ana.seat.pk]) not in table.ben.html()
    confirm(table.ben.client, table, ana.seat, code)
    assert not reads_diary(taken, table)


def _the_director(table):
    return table.director.client


def _joined_since(table):
    (browser := Browser()).join(table, "Puppet")
    return browser


def _taken_over(table):
    return handed_out(table, table.ben.seat)


def _taken_over_and_confirmed_by_one_who_joined_since(table):
    puppet, ben = _joined_since(table), _taken_over(table)
    confirm(puppet, table, table.ben.seat, ask_a_player(ben, table))
    assert Seat.objects.get(pk=table.ben.seat.pk).sealed_at is None
    return ben


def _stepped_down(table):
    press(table.director.client, "make_director", table, table.ben.seat.pk)
    press(table.director.client, "make_player", table, table.director.seat.pk)
    table.director, former = table.ben, table.director
    return former.client


def _viewing_as_a_player(table):
    send(table.director, "view-as/", seat=table.ben.seat.pk)
    table.director, viewing = table.sit("Cody", is_director=True), table.director
    return viewing.client


@pytest.mark.parametrize(
    "witness",
    [
        _the_director,
        _joined_since,
        _taken_over,
        _taken_over_and_confirmed_by_one_who_joined_since,
        _stepped_down,
        _viewing_as_a_player,
    ],
)
def test_no_seat_of_the_directors_own_making_can_confirm(table, ana, witness):
    handed_out(table, ana.seat)
    puppet = witness(table)
    taken = handed_out(table, ana.seat)
    code = ask_a_player(taken, table, shown=False)
    for browser in (puppet, taken):
        confirm(browser, table, ana.seat, code)
    assert (taken.sits_as(table), reads_diary(taken, table)) == ("Ana", False)


def test_a_link_or_password_made_under_the_seal_lifts_nothing(table, ana):
    taken = handed_out(table, ana.seat)
    renewed = sitting_in(link=shown_link(press(taken, "renew_link", table)))
    add_password(renewed, table, "puppet")
    for browser in (renewed, sign_in(Browser(), "puppet", NEW_PASSWORD)):
        assert (browser.sits_as(table), reads_diary(browser, table)) == ("Ana", False)
    handed_out(table, ana.seat)
    assert sign_in(Browser(), "puppet", NEW_PASSWORD).sits_as(table) is None


@pytest.mark.parametrize("whose", ["hers", "the other's"])
def test_confirming_keeps_a_new_password_only_if_it_is_that_browsers(table, ana, whose):
    hers = handed_out(table, ana.seat)
    other = sitting_in(link=shown_link(hers.get(f"/tables/{table.id}/")))
    code = ask_a_player(hers, table)
    add_password(hers if whose == "hers" else other, table, "newer")
    confirm(table.ben.client, table, ana.seat, code)
    assert reads_diary(hers, table)
    assert reads_diary(sign_in(Browser(), "newer", NEW_PASSWORD), table) == (whose == "hers")


@pytest.mark.parametrize("link_first", [False, True])
def test_an_owner_who_resets_her_password_finds_it_sealed(table, link_first):
    write(table.ana, "Diary", "Zdiary")
    browser = handed_out(table, table.ana.seat) if link_first else Browser()
    reset_by_the_owner(table, table.ana, browser)
    sign_in(browser, table.ana.user.username, NEW_PASSWORD)
    assert (browser.sits_as(table), reads_diary(browser, table)) == ("Ana", False)
    confirm(table.ben.client, table, table.ana.seat, ask_a_player(browser, table))
    assert reads_diary(sign_in(Browser(), table.ana.user.username, NEW_PASSWORD), table)


def test_a_reset_in_a_browser_that_has_the_seat_seals_nothing(table):
    write(table.ana, "Diary", "Zdiary")
    reset_by_the_owner(table, table.ana, hers := browser_of(table.ana))
    assert reads_diary(hers, table)


def test_a_sealed_directors_campaign_file_leaves_the_past_out(table, ash):
    cody = table.sit("Cody", is_director=True)
    table.ana.do("say", text="Zwhisper", to=cody.seat)
    send(cody, f"cast/{ash.pk}/note/", text="Zsheetnote")
    write(cody, "Diary", "Zdiary")
    assert Editor(cody, write(cody, "Open", "Zdraft [[Zloose]]")).save(audience="shared", text="Hi")
    cody.client = handed_out(table, cody.seat)
    write(cody, "Later", "Zlater")
    with ZipFile(io.BytesIO(press(cody.client, "export_campaign", table).getvalue())) as file:
        text = b"".join(map(file.read, file.namelist())).decode()
    assert set(re.findall("Z(?:whisper|sheetnote|diary|draft|loose|later)", text)) == {"Zlater"}


@pytest.mark.parametrize("whispered_to", [False, True])
def test_an_imported_seat_is_sealed_only_if_it_has_a_past(table, ana, whispered_to):
    handed_out(table, ana.seat)
    cy = Seat.objects.create(campaign_id=table.id, user=new_guest(), name="Cy")
    if whispered_to:
        table.ben.do("say", text="Zwhisper", to=cy)
    press(table.director.client, "arrival", table)
    browser = handed_out(table, cy)
    assert "Zwhisper" not in browser.get(f"/tables/{table.id}/").text
    assert bool(Seat.objects.get(pk=cy.pk).sealed_at) == whispered_to


def test_the_host_unseals_a_seat_that_nobody_can_confirm(table, ana, monkeypatch):
    monkeypatch.setattr("proscenium.management.commands.unseal_seat.prepare", id)
    taken = handed_out(table, ana.seat)
    with pytest.raises(CommandError, match=f"{table.id}  Ana"):
        call_command("unseal_seat", table.id, "Ben")
    call_command("unseal_seat", table.id, "ana", stdout=(out := io.StringIO()))
    hers = sitting_in(link=re.search(r"/seat/.*", out.getvalue())[0])
    assert (reads_diary(hers, table), taken.sits_as(table)) == (True, None)
