import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign, Card
from campaigns.tables.seats.seating import new_guest
from rules import limits
from tests.support.campaign_files import exported, new_director
from tests.support.seats import Browser, shown_link
from tests.support.table import Table, words


def send(user, content, **headers):
    browser = Browser()
    browser.force_login(user)
    file = {"file": SimpleUploadedFile("campaign.zip", content)}
    return browser, browser.post("/import/", file, headers=headers)


def test_the_download_is_the_file_under_the_campaigns_name(db):
    table = Table('검술 "Road"\\')
    response = table.director.client.post(f"/tables/{table.id}/settings/export/")
    assert b"".join(response.streaming_content) == exported(table)
    assert (
        "attachment; filename*=utf-8''%EA%B2%80%EC%88%A0-road-" in response["Content-Disposition"]
    )


def export_with_progress(table):
    url, headers = f"/tables/{table.id}/settings/export/", {"accept": "application/x-ndjson"}
    answer, steps = BytesIO(table.director.client.post(url, headers=headers).getvalue()), []
    while "doing" in (line := json.loads(answer.readline())):
        steps.append(line)
    return steps, line, answer.read()


def test_an_export_reports_progress_and_then_sends_the_file(table, ash):
    steps, last, file = export_with_progress(table)
    percents = [step["percent"] for step in steps]
    assert percents == sorted(percents)
    assert len(set(percents)) > 5
    assert {step["doing"] for step in steps} == {"Packing the story", "Checking the file"}
    assert last["name"].startswith("the-lantern-road-")
    assert (last["size"], file) == (len(file), exported(table))


def test_an_export_that_cannot_be_made_says_why(table, ash):
    Card.objects.bulk_create([Card(campaign_id=table.id, member=ash, kind="odd", archived=True)])
    page = table.director.client.post(f"/tables/{table.id}/settings/export/", follow=True)
    assert "This campaign cannot be exported. In campaigns.card, facts belongs" in words(page.text)
    _, last, file = export_with_progress(table)
    assert (last["refusal"] in words(page.text), file) == (True, b"")


def test_an_import_reports_progress_and_players_reclaim_their_seats(table, ash):
    browser, response = send(new_director(), exported(table), accept="application/x-ndjson")
    *steps, last = map(json.loads, response.streaming_content)
    percents = [step["percent"] for step in steps]
    assert percents == sorted(percents) and len(set(percents)) > 5  # noqa: PT018
    page = words(browser.get(last["url"]).text)
    assert "again: Ana, Ben" in page
    assert "“Opening Night” is this site's own starter Pack." in page

    links = browser.post(last["url"], follow=True)
    assert "Everyone has a way in" in links.text
    ana = Browser()
    table_page = ana.post(shown_link(links), follow=True)
    assert (table_page.context["seat_name"], table_page.context["directing"]) == ("Ana", False)
    assert table_page.context["table_id"] != table.id
    assert shown_link(browser.post(last["url"], follow=True)) is None


@pytest.mark.parametrize("accept", ["text/html", "application/x-ndjson"])
def test_a_directing_guest_keeps_the_seat(table, accept):
    browser, response = send(new_guest(directs=True), exported(table), accept=accept)
    url = (
        json.loads([*response.streaming_content][-1])["url"] if response.streaming else response.url
    )
    page = browser.get(url)
    assert page.context["seat_name"] == "Dee"
    assert Browser().post(shown_link(page), follow=True).context["directing"]
    assert shown_link(browser.get(url)) is None


def test_a_refusal_comes_back_on_the_form(table, monkeypatch):
    content, user = exported(table), table.director.user
    _, response = send(user, content[:-40])
    assert response.status_code == 422
    assert "as when a copy is cut short. Nothing was imported." in response.text
    assert "That file is empty." in send(user, b"")[1].text
    monkeypatch.setattr(limits, "CAMPAIGN_UPLOAD_BYTES", 100)
    (line,) = send(user, content, accept="application/x-ndjson")[1].streaming_content
    assert "the most that a browser may send" in json.loads(line)["refusal"]
    assert Campaign.objects.count() == 1
