import pytest
from django.test import Client, RequestFactory
from django.views.defaults import server_error

WAY_BACK = '<a class="btn btn-primary" href="/">'


def check(response, status, words):
    assert response.status_code == status
    assert words in response.text
    assert WAY_BACK in response.text


def test_a_signed_out_player_is_pointed_to_their_link_and_to_sign_in(table, client):
    url = f"/tables/{table.campaign.pk}/"
    page = client.get(url)
    check(page, 404, "Open your personal link")
    assert f'href="/accounts/sign-in/?next={url}"' in page.text


def test_a_refusal_gives_its_reason(player):
    check(player.get("/accounts/people/"), 403, "owner manages accounts")


@pytest.mark.django_db
def test_a_stale_form_is_explained():
    page = Client(enforce_csrf_checks=True).post("/accounts/sign-in/")
    check(page, 403, "That form was out of date")


def test_an_unknown_host_names_the_fix(client):
    check(client.get("/", headers={"host": "elsewhere.test"}), 400, "PROSCENIUM_URL")


@pytest.mark.django_db
def test_a_damaged_form_is_explained(client):
    page = client.post("/accounts/sign-in/", b"half", content_type="multipart/form-data")
    check(page, 400, "arrived damaged")


def test_opening_the_address_of_a_button_is_explained(table, client):
    client.force_login(table.ana.user)
    url = f"/tables/{table.id}/my-seat/leave/"
    page = client.get(url, headers={"accept": "text/html"})
    check(page, 405, "Nothing was changed")
    assert page["Allow"] == "POST"
    assert client.get(url).content == b""


def test_the_page_for_a_fault_needs_no_database():
    check(server_error(RequestFactory().get("/")), 500, "The fault is ours")


@pytest.mark.parametrize(
    ("form", "limit"),
    [
        ({"username": ["a"] * 5001}, "5,000 fields"),
        ({"username": "a" * 17_000_000}, "16 MB of text"),
    ],
)
def test_a_form_over_a_limit_is_told_which(db, client, form, limit):
    page = client.post("/accounts/sign-in/", form, headers={"accept": "text/html"})
    check(page, 413, f"over the limit of {limit}")
