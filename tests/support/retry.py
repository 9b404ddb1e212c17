"""A pytest plugin. With `--retry-browsers`, a failed test that drives a browser gets one more try.

A browser races real timeouts. In any other test, a rare failure is the very bug that it looks for.
The second try is a new run, because the first has left its marks on the servers that tests share.
"""

import subprocess
import sys

import pytest

MARKER = "drives_browser"


def pytest_addoption(parser):
    about = "if only tests that drive a browser fail, name them and try them once more"
    parser.addoption("--retry-browsers", action="store_true", help=about)


def pytest_configure(config):
    config.addinivalue_line("markers", f"{MARKER}: given to each test with the `browser` fixture")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker(MARKER)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_sessionfinish(session):
    yield  # The first run prints its failures.
    config = session.config
    if not config.getoption("--retry-browsers") or hasattr(config, "workerinput"):
        return
    if session.exitstatus != pytest.ExitCode.TESTS_FAILED or session.shouldfail:
        return
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    failures = terminal.getreports("failed") + terminal.getreports("error")
    if failures and all(map(_may_be_retried, failures)):
        names = sorted({report.nodeid for report in failures})
        for name in names:
            terminal.write_line(f"RETRYING {name}")
        terminal.flush()
        command = [sys.executable, "-m", "pytest", "-n0", "-m", MARKER, *names]
        session.exitstatus = subprocess.call(command, cwd=config.rootpath)


def _may_be_retried(report):
    """A failure to collect, and the crash of a worker, are reported with another `when`."""
    return report.when in ("setup", "call", "teardown") and MARKER in report.keywords
