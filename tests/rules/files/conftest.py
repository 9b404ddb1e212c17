import json
import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[3] / "docs" / "pack-files.md"


def _in_the_manual(index):
    """The manual's own pack files are tested, so that it stays true."""
    return json.loads(re.findall(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[index])


@pytest.fixture
def example():
    return _in_the_manual(0)


@pytest.fixture
def d12_example():
    return _in_the_manual(1)
