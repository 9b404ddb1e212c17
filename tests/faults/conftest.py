import pytest

from tests.support.sites import Site


@pytest.fixture
def site(tmp_path, request):
    """On SQLite, unless the test is parametrised with "postgresql"."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return Site(tmp_path)
    return Site(tmp_path, DATABASE_URL=request.getfixturevalue("postgres").migrated_database())


@pytest.fixture
def server(site):
    with site.server("--demo") as running:
        yield running
