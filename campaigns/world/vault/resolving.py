"""Which file a link means, by Obsidian's rules."""

import posixpath
from collections.abc import Iterable
from functools import cache

from campaigns.world.vault.files import File
from campaigns.world.vault.pages import Page
from rules.text import loose


class Resolver:
    def __init__(self, pages: list[Page], others: Iterable[File]) -> None:
        files: list[Page | File] = [*(each for each in pages if each.path), *others]
        # By file name. Each list has the shortest path first.
        self._named: dict[str, list[tuple[str, Page | File]]] = {}
        for file in sorted(files, key=lambda each: (len(each.path), each.path)):
            path = loose(file.path)
            self._named.setdefault(posixpath.basename(path), []).append((path, file))
        self._titles = {loose(page.title): page for page in reversed(pages)}
        self._aliases = {loose(name): page for page in reversed(pages) for name in page.aliases}
        self.file = cache(self._file)

    def page(self, name: str) -> Page | None:
        """Obsidian leaves a link to an alias or a folder unresolved, but its writer meant this."""
        return self._aliases.get(loose(name)) or self._titles.get(loose(name))

    def _file(self, name: str, folder: str, relative: bool = False) -> Page | File | None:
        """`folder` holds the linking note. A Markdown link is `relative` before it is absolute."""
        for typed in (name, f"{name}.md"):
            path = loose(typed)
            if named := self._named.get(posixpath.basename(path)):
                found = _matching(named, path, loose(folder), relative)
                # On Linux two names can differ only in their case.
                alike = [file for each, file in named if each == found]
                exact = (each for each in alike if each.path.endswith(posixpath.basename(typed)))
                if alike:
                    return next(exact, alike[0])
        return None


def _matching(named: list[tuple[str, Page | File]], path: str, folder: str, relative: bool) -> str:
    """The whole path, or else its end: first under the note's own folder, and then anywhere."""
    paths = [each for each, _ in named]
    beside, whole = posixpath.normpath(posixpath.join(folder, path)), path.lstrip("/")
    for wanted in (beside, whole) if relative or path.startswith(("./", "../")) else (whole,):
        if wanted in paths:
            return wanted
    end = "".join(f"/{part}" for part in path.split("/") if part not in ("", ".", ".."))
    ending = [each for each in paths if f"/{each}".endswith(end)]
    near = [each for each in ending if each.startswith(f"{folder}/")]
    # The link may begin above the folder that was imported.
    outer = [each for each in reversed(paths) if end.endswith(f"/{each}")]
    return next(iter([*near, *ending, *outer]), "")
