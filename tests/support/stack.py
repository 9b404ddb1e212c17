"""A pytest plugin that gives Python's frames one large block of memory.

CPython keeps frames in blocks of 16 kB. It maps a new block when a call does not fit, and unmaps
it on return. Under pytest and the middleware, some loop is always at a block's edge, and the
kernel's work on that took a seventh of the tests' time.
"""

import sys

import pytest

# Blocks grow by doubling, so a frame of just over 1 MB gets 2 MB and leaves half to its callees.
SLOTS = 140_000


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    def run():
        this = sys.modules[__name__]
        return config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [this])(config=config)

    run.__code__ = run.__code__.replace(co_stacksize=SLOTS)
    return run()
