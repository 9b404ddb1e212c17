from campaigns.models import Campaign
from campaigns.tables.seats.seating import found_campaign, new_guest
from tests.support.seats import Browser, browser_of, link_to, press, shown_link
from tests.support.table import Table, words


def test_a_stranger_is_welcomed_and_sees_no_campaign(table):
    page = words(Browser().get("/").text)
    assert "Sign in" in page
    assert "Lantern" not in page


def test_campaigns_come_by_account_and_by_link_with_archived_ones_apart(table):
    linked, revoked, browser = Table("Linked"), Table("Revoked"), browser_of(table.ana)
    browser.post(link_to(linked.director.seat))
    browser.post(link_to(revoked.ben.seat))
    link_to(revoked.ben.seat)
    press(table.director.client, "archive_campaign", table)
    assert words(browser.get("/").text).endswith(
        "My campaigns Linked Proscenium · Running it as Dee "
        "Archived The Lantern Road Proscenium · Playing as Ana"
    )


def test_a_campaign_is_listed_once_under_the_seat_that_would_open(table):
    browser = browser_of(table.ana)
    browser.post(link_to(table.ben.seat))
    assert [seat.name for seat in browser.get("/").context["playing"]] == ["Ben"]


def test_a_director_makes_a_campaign_and_is_led_to_its_invite(table):
    page = table.director.client.post("/", {"name": "Salt", "seat_name": "D"}, follow=True)
    campaign = Campaign.objects.get(name="Salt")
    assert "Show the invite" in page.text
    assert campaign.invite in table.director.client.get(f"/tables/{campaign.pk}/seats/").text


def test_a_campaign_without_a_name_is_refused_with_the_typing_kept(table):
    page = table.director.client.post("/", {"name": " ", "seat_name": "The Hand"})
    assert (page.status_code, Campaign.objects.count()) == (422, 1)
    assert 'value="The Hand"' in page.text


def test_a_directing_guest_gets_a_link_to_a_new_campaign(db):
    browser = Browser()
    browser.post(
        link_to(
            found_campaign(user=new_guest(directs=True), name="A", seat_name="Dee", ruleset="d20")
        )
    )
    page = browser.post("/", {"name": "Salt", "seat_name": "Dee"}, follow=True)
    assert "Salt" in Browser().get(shown_link(page)).text


def test_a_campaign_is_made_for_the_ruleset_chosen(table):
    make, fields = table.director.client.post, {"name": "Salt", "seat_name": "D"}
    assert make("/", {**fields, "ruleset": "d100"}).status_code == 422
    assert 'value="d12" checked' in make("/", {**fields, "name": "", "ruleset": "d12"}).text
    assert "ready-made Character" in make("/", {**fields, "ruleset": "d12"}, follow=True).text
