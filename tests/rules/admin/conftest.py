import pytest

from rules.models import Pack
from rules.signals import content_changed


@pytest.fixture
def dana(client, django_user_model):
    """A signed-in Director, who is a guest and has none of Django's permissions."""
    user = django_user_model.objects.create_user("dana", is_staff=True)
    client.force_login(user)
    return user


@pytest.fixture
def pack(dana):
    return Pack.objects.create(name="Dana's", owner=dana)


@pytest.fixture
def starter(db):
    return Pack.objects.get(is_starter=True, name="Opening Night")


@pytest.fixture
def announced(django_capture_on_commit_callbacks):
    """`announced(action)`: the ids of the Packs that the action says have changed."""

    def announced(action):
        ids = set()

        def note(pack_id, **signal):
            ids.add(pack_id)

        content_changed.connect(note)
        with django_capture_on_commit_callbacks(execute=True):
            action()
        content_changed.disconnect(note)
        return ids

    return announced
