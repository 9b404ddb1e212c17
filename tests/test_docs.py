import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README, DOCS = ROOT / "README.md", sorted(ROOT.glob("docs/*.md"))


def links(page):
    """Each as (file, anchor)."""
    prose = re.sub(r"`[^`\n]+`", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *DOCS], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


def test_the_readme_lists_every_doc():
    assert set(DOCS) <= {file for file, _ in links(README)}


@pytest.mark.parametrize("name", ["architecture.md", "contributing.md"])
def test_every_python_file_that_a_guide_names_exists(name):
    tops = ("campaigns", "characters", "proscenium", "rules", "tests")
    files = [f"/{file.relative_to(ROOT)}" for top in tops for file in (ROOT / top).rglob("*.py")]
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs" / name).read_text())
    missing = [each for each in named if not any(file.endswith(f"/{each}") for file in files)]
    # The guide's example has its reader make these.
    assert [each for each in missing if "rumour" not in each] == []
