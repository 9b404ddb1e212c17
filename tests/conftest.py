import gc
from functools import lru_cache, partial

import pytest
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.retry", "tests.support.stack"]

from campaigns.models import Seat  # noqa: E402
from tests.support import campaign_files  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402
from tests.support.prepared import Prepared  # noqa: E402
from tests.support.server import Server  # noqa: E402
from tests.support.table import Table  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Django searches each query for placeholders every time, which takes half as long as running it.
_convert_query = lru_cache(4096)(partial(SQLiteCursorWrapper.convert_query, None))
SQLiteCursorWrapper.convert_query = lambda cursor, query, param_names=None: _convert_query(
    query, param_names=None if param_names is None else tuple(param_names)
)


def pytest_addoption(parser):
    about = "slow: spread the ids, and after each test with a table, export and import its campaign"
    parser.addoption("--move-campaigns", action="store_true", help=about)
    about = "write the demos as this version's kept campaign files"
    parser.addoption("--keep-campaign-files", action="store_true", help=about)


SLOW = (
    "tests/browser/",
    "tests/simulation/",
    "tests/proscenium/backups/test_archive.py",
    "tests/proscenium/backups/test_commands.py",
    "tests/proscenium/backups/test_upgrades.py",
    "tests/proscenium/campaign_files/test_playing_on.py",
    "tests/proscenium/serving/test_serve.py",
    "tests/rules/files/test_commands.py",
)
# These take minutes, and must not be left running alone at the end.
LONGEST = (
    "tests/browser/test_every_page.py",
    "tests/faults/test_crashes.py",
    "tests/hosting/test_proxy.py",
    "tests/proscenium/backups/test_commands.py",
    "tests/upgrades/test_kept.py",
)


def pytest_itemcollected(item):
    # They stay out of the default run, which should be quick.
    if item.nodeid.startswith(SLOW) and not item.get_closest_marker("hosting"):
        item.add_marker("slow")
    # pytest-django lets no other test reach the database, so only these are run on PostgreSQL too.
    if item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames:
        item.add_marker("database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    """As `serve` does. Otherwise every full collection walks Django and all the tests."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _prepared_data(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    Server.prepared = Prepared((own if worker_id == "master" else own.parent) / "prepared")


@pytest.fixture(autouse=True)
def _steady_csrf_token(monkeypatch):
    """Every page has one, and a random one now and then spells a word that must not be there."""
    monkeypatch.setattr("django.middleware.csrf._get_new_csrf_string", lambda: "a" * 32)
    # The token then no longer tells pages apart, so no form may be taken for a repeat.
    monkeypatch.setattr("proscenium.repeats.KEPT_SECONDS", -1)


@pytest.fixture(autouse=True)
def _declared_ids(request):
    """Whatever a test has the app save must be able to go into a campaign file."""
    if "db" not in request.fixturenames:
        yield
        return
    request.getfixturevalue("db")
    if moves := request.config.getoption("--move-campaigns"):
        campaign_files.spread_ids()
    with campaign_files.IdWatch() as watch:
        yield
    assert not watch.faults, "\n".join(watch.faults)
    directors = Seat.objects.filter(is_director=True, removed=False)
    for table_id in set(directors.values_list("campaign", flat=True)) if moves else ():
        campaign_files.check_moves(campaign_files.Seated(table_id))


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def ash(table):
    """Ana's Lead."""
    return table.lead("Ash", table.ana, muscle="master")


@pytest.fixture
def bryn(table):
    """Ben's Lead."""
    return table.lead("Bryn", table.ben, focus="master")


@pytest.fixture(scope="session")
def postgres():
    """A running cluster. A test that stops it must start it again."""
    with Postgres() as cluster:
        yield cluster
