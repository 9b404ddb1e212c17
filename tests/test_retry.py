"""What `.ci/run` may try twice, on a small project of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import host_environment

pytestmark = pytest.mark.slow

TESTS = """
import os
from pathlib import Path
import pytest

@pytest.fixture
def browser(): ...

def fail(times):
    with Path("tries").open("a") as tries:
        tries.write(".")
    assert len(Path("tries").read_text()) > times

def test_flaky_browser(browser): fail(times=1)
def test_broken_browser(browser): fail(times=2)
def test_flaky_server(): fail(times=1)
def test_broken_server(): assert False
def test_crash(browser): os._exit(1)
"""


def run(folder, *names, flags=("--retry-browsers", "-n1")):
    """Whether the run passed, how often the flaky test ran, and the tests named as retried."""
    (folder / "test_it.py").write_text(TESTS)
    environment = host_environment(
        folder,
        PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
        PYTEST_PLUGINS="xdist.plugin,tests.support.retry",
        PYTHONPATH=str(Path(__file__).parents[1]),
    )
    command = [sys.executable, "-m", "pytest", *flags, "-k", " or ".join(names)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    named = [line.split("::")[1] for line in done.stdout.splitlines() if "RETRYING" in line]
    return done.returncode == 0, len((folder / "tries").read_text()), named


def test_a_browser_is_tried_once_more_and_named(tmp_path):
    assert run(tmp_path, "flaky_browser") == (True, 2, ["test_flaky_browser"])


def test_there_is_no_third_try(tmp_path):
    assert run(tmp_path, "broken_browser") == (False, 2, ["test_broken_browser"])


def test_nothing_is_retried_unasked(tmp_path):
    assert run(tmp_path, "flaky_browser", flags=()) == (False, 1, [])


def test_no_other_test_is_retried(tmp_path):
    assert run(tmp_path, "flaky_server") == (False, 1, [])


@pytest.mark.parametrize("other", ["broken_server", "test_crash"])
def test_a_retry_hides_no_other_failure(tmp_path, other):
    assert run(tmp_path, "flaky_browser", other) == (False, 1, [])


def test_a_retry_hides_no_failure_to_collect(tmp_path):
    (tmp_path / "test_unreadable.py").write_text("import nothing_of_the_kind")
    assert run(tmp_path, "flaky_browser") == (False, 1, [])


def test_a_run_that_was_cut_short_is_not_retried(tmp_path):
    flags = ("--retry-browsers", "--exitfirst")
    assert run(tmp_path, "flaky_browser", "flaky_server", flags=flags) == (False, 1, [])
