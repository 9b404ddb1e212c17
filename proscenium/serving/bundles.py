"""Stylesheets and scripts that are sent as one file.

Each request costs a phone its headers, and small files compress badly. A bundle is found like any
other static file, so it is collected, named by its content and compressed with the rest.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage
from rcssmin import cssmin

# Each lies beside its parts, so that their relative addresses hold.
BUNDLES = {
    # Every page.
    "css/site.bundle.css": [
        "vendor/bootstrap/bootstrap.min.css",
        "css/theme.css",
        "css/faces.css",
        "css/backdrops.css",
    ],
    "js/first.bundle.js": ["js/storage.js", "js/theme.js", "vendor/htmx/htmx.min.js"],
    "js/site.bundle.js": [
        "js/site.js",
        "js/draft_store.js",
        "js/form_values.js",
        "js/drafts.js",
        "js/lengths.js",
    ],
    # Every page at a table.
    "css/table.bundle.css": [
        "css/table.css",
        "css/wings.css",
        "css/dealt.css",
        "css/dialog.css",
        "css/writing.css",
        "css/story.css",
        "css/talk.css",
        "css/cards.css",
        "css/dice.css",
        "css/set.css",
        "css/scrim.css",
        "css/stage.css",
        "css/clocks.css",
        "css/sheets.css",
        "css/rolls.css",
        "css/journal.css",
        "css/handouts.css",
        "css/threads.css",
        "css/phone.css",
        "css/find.css",
    ],
    "js/table.bundle.js": [
        "js/editor.js",
        "js/link_cards.js",
        "js/embeds.js",
        "js/handout.js",
        "vendor/htmx/hx-sse.min.js",
        "js/commands.js",
        "js/switching.js",
        "js/rolls.js",
        "js/dice.js",
        "js/connection.js",
        "js/live.js",
        "js/cards.js",
        "js/next_step.js",
        "js/story.js",
        "js/announce.js",
        "js/moments.js",
        "js/focus.js",
        "js/set.js",
        "js/threads.js",
        "js/find.js",
    ],
    # The table's own screen.
    "js/play.bundle.js": [
        "js/talk/choices.js",
        "js/talk/slashes.js",
        "js/talk/faces.js",
        "js/talk/outbox.js",
        "js/talk/keys.js",
        "js/phone.js",
        "js/in_sight.js",
        "js/story_keys.js",
    ],
    "js/screen.bundle.js": [
        "js/embeds.js",
        "vendor/htmx/hx-sse.min.js",
        "js/connection.js",
        "js/moments.js",
        "js/screen.js",
        "js/set.js",
    ],
    "css/d12.bundle.css": ["css/d12.css", "css/zones.css", "css/battle.css"],
}


def _joined(name: str) -> str:
    parts = [(settings.BASE_DIR / "static" / part).read_text("utf-8") for part in BUNDLES[name]]
    if name.endswith(".css"):
        return str(cssmin("\n".join(parts), keep_bang_comments=True))
    # Only whole lines of comment go, which is safe without reading the script.
    return re.sub(r"(?m)^ *// .*\n", "", "\n;\n".join(parts))


@cache
def _folder() -> TemporaryDirectory[str]:
    """Kept until the process ends."""
    return TemporaryDirectory(prefix="proscenium-bundles-")


def _made(name: str) -> FileSystemStorage:
    storage = FileSystemStorage(_folder().name, allow_overwrite=True)
    storage.save(name, ContentFile(_joined(name).encode()))
    return storage


class BundleFinder(BaseFinder):
    def find(self, path: str, find_all: bool = False, **options: Any) -> Any:
        name = Path(path).as_posix()
        if name not in BUNDLES:
            return []
        found = _made(name).path(name)
        return [found] if find_all else found

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        return ((name, _made(name)) for name in BUNDLES)
