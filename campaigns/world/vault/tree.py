"""Folders become pages, each the parent of what it holds."""

import posixpath

from campaigns.engine.runner.refusals import Refusal
from campaigns.world.vault.pages import Page
from rules import limits


def title_of(name: str) -> str:
    title = " ".join(name.split()) or "Untitled"
    return title if len(title) <= limits.PAGE_NAME else f"{title[: limits.PAGE_NAME - 1].rstrip()}…"


def planted(notes: list[Page]) -> list[Page]:
    """Every page, parents first. A folder's note bears its name, and lies beside it or inside."""
    pages: dict[str, Page] = {}
    for page in notes:
        if (twin := pages.setdefault(page.key, page)) is not page:
            raise Refusal(f"{twin.path} and {page.path} would be one page. Rename one of them.")
    for folder in sorted(_folders(notes), key=len):
        name = posixpath.basename(folder)
        if folder not in pages:
            pages[folder] = pages.pop(f"{folder}/{name}", Page(folder, title_of(name)))
            pages[folder].key = folder
    for key, page in pages.items():
        page.parent = pages.get(posixpath.dirname(key))
    return sorted(pages.values(), key=lambda page: (page.key.count("/"), len(page.key), page.key))


def _folders(notes: list[Page]) -> set[str]:
    folders: set[str] = set()
    for page in notes:
        parts = page.path.split("/")
        if len(parts) > limits.VAULT_DEPTH or len(page.path) > limits.VAULT_PATH:
            raise Refusal(f"{page.path[:200]} lies too deep in folders. Move it further up.")
        folders.update("/".join(parts[:depth]) for depth in range(1, len(parts)))
    if len(folders) > limits.VAULT_NOTES:
        raise Refusal(f"A vault holds at most {limits.VAULT_NOTES:,} folders.")
    return folders
