import re

import pytest
from django.urls import reverse

from campaigns.engine.live.reader import RELOAD, Follower, Reader
from campaigns.engine.projection.panels import PAGES
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.registry import COMMANDS
from campaigns.models import Campaign, Seat
from tests.campaigns.test_routes import AT_A_TABLE, FOUND, RULESETS, everything, value_of
from tests.support.journal import send, write
from tests.support.table import Table, words

BANNER = re.compile(r'<aside class="previewing.*?</aside>', re.S)
# The ways in and out, which are the Director's own.
OWN = {"view_as", "stop_viewing"}


def view_as(table, player, **data):
    return send(table.director, "view-as/", seat=player.seat.pk, **data)


def addresses(table, ruleset, member):
    """Every route at the table, every command's dialog, and every page's stream."""
    for route, rule in (AT_A_TABLE | RULESETS[ruleset].ROUTES).items():
        if route not in OWN:
            values = {name: value_of(table, route, name) for name in dict(FOUND)[route]}
            yield reverse(route, kwargs=values) + rule.query.format(member_id=member.pk)
    for name in COMMANDS.at(table.campaign):
        yield reverse("do", args=[table.id, name])
    for page in list(PAGES):
        yield f"/tables/{table.id}/stream/?after=0&page={page}&subject={member.pk}"
    for page in ("history", "journal"):
        yield f"/tables/{table.id}/{page}/?q=hush"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_route_is_the_players_bannered_read_only_and_without_what_is_private(db, ruleset):
    table = Table(ruleset=ruleset)
    director, ana = table.director, table.ana
    lead = RULESETS[ruleset].lead(table)
    ana.do("say", text="hush Zfromana", to=table.ben.seat)
    table.ben.do("say", text="hush Ztoana", to=ana.seat)
    director.do("say", text="hush Zdirectors", secret="on")
    send(ana, f"cast/{lead.pk}/note/", text="Zsheetnote")
    diary = write(ana, "Ztitle", f"hush Zdiary [[{lead.character.name}]]")
    write(ana, "Open", "See [[Ztitle]]", audience="shared")
    private = {"Zfromana", "Ztoana", "Zsheetnote", "Ztitle", "Zdiary"}
    urls = list(addresses(table, ruleset, lead))
    hers = [f"journal/{diary.pk}/{part}" for part in ("", "edit/", "versions/")]
    hers.append(f"stream/?page=journal_note&subject={diary.pk}")
    hers = [f"/tables/{table.id}/{path}" for path in hers]
    view_as(table, ana)
    before, read_by_ana = everything(), set()

    for url in urls + hers:
        real, shown = ana.client.get(url), director.client.get(url)
        body = shown.getvalue().decode(errors="replace")
        assert shown.status_code == real.status_code or url in hers, url
        assert not [word for word in (*private, "Zdirectors") if word in body], url
        read_by_ana |= {word for word in private if word.encode() in real.getvalue()}
        if "<body" in body and "attachment" not in shown.get("Content-Disposition", ""):
            assert "Viewing as Ana" in body, url
        assert director.client.post(url, {"text": "Boo"}).status_code == 403, url

    assert read_by_ana == private
    assert everything() == before


@pytest.mark.parametrize("path", ["", "cast/", "history/", "compendium/", "journal/", "handouts/"])
def test_a_page_reads_as_it_does_for_the_player(table, ash, path):
    table.npc("Duke Orsino", alias="A stranger")
    table.ana.do("fate", question="Is it locked?", secret="on")
    view_as(table, table.ana)

    def main(person):
        return words(re.search(r"<main.*</main>", person.html(path), re.S)[0])

    assert main(table.director) == main(table.ana)


def test_a_button_is_refused_with_the_reason_and_one_tap_leaves(table):
    view_as(table, table.ana)
    refusal = table.director.post("say", text="Hi", headers={"HX-Request": "true"})
    assert "You are viewing as Ana" in refusal.text
    assert refusal["Proscenium-Refusal"]
    here = f"/tables/{table.id}/cast/"
    assert send(table.director, "view-as/stop/", next=here).url == here
    assert not BANNER.search(table.director.html("prep/"))
    table.director.do("say", text="Hi")


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("{}history/?q=a", "{}history/?q=a"), ("{}prep/", "{}"), ("{}nowhere/", "{}"), ("/", "{}")],
)
def test_it_stays_on_the_page_if_a_player_has_one(table, asked, reached):
    base = f"/tables/{table.id}/"
    assert view_as(table, table.ana, next=asked.format(base)).url == reached.format(base)


def test_only_a_player_of_this_table_can_be_viewed_as(table):
    for person in (table.sit("Cody", is_director=True), Table("Elsewhere").ana):
        view_as(table, person)
        assert "That Player is not at this table" in table.director.reads("view-as/")
        assert not BANNER.search(table.director.html())


@pytest.mark.parametrize(
    ("who", "change"),
    [
        ("director", {"is_director": False}),
        ("ana", {"is_director": True}),
        ("ana", {"removed": True}),
    ],
)
def test_it_ends_when_either_seat_changes(table, who, change):
    view_as(table, table.ana)
    viewer = Viewer(table.ana.seat.pk, False, previewer=table.director.seat.pk)
    follower = Follower(table.id, viewer, "", "table", 0, after=0, latest=0)
    assert Reader(table.id).read([follower]) != [RELOAD]
    Seat.objects.filter(pk=getattr(table, who).seat.pk).update(**change)
    assert Reader(table.id).read([follower]) == [RELOAD]
    assert not BANNER.search(table.director.html())


def test_a_tab_that_slept_through_the_change_loads_afresh(table):
    stream = table.director.get().context["stream_url"]
    assert table.director.client.get(stream).content != RELOAD
    view_as(table, table.ana)
    assert table.director.client.get(stream).content == RELOAD


def test_it_works_in_an_archived_campaign(table):
    Campaign.objects.update(archived=True)
    view_as(table, table.ana)
    assert BANNER.search(table.director.html())
