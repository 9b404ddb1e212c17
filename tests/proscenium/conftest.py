import pytest
from django.test import Client

from campaigns.tables.seats.links import issue_link
from proscenium.accounts.models import User
from tests.support.server import PASSWORD


def signed_in(name, **roles):
    client = Client()
    client.user = User.objects.create_user(name, password=PASSWORD, **roles)
    client.force_login(client.user)
    return client


@pytest.fixture
def owner(db):
    return signed_in("Olive", is_staff=True, is_superuser=True)


@pytest.fixture
def director(db):
    return signed_in("Dara", is_staff=True)


@pytest.fixture
def player(db):
    return signed_in("Émile")


@pytest.fixture
def guest(table):
    """A browser that holds a guest's seat by its link."""
    client = Client()
    client.user = User.objects.create_user("guest-1")
    client.seat = table.campaign.seats.create(user=client.user, name="Gus")
    client.post(f"/seat/{issue_link(client.seat)}/")
    client.table_url = f"/tables/{table.campaign.pk}/"
    assert client.get(client.table_url).status_code == 200
    return client
