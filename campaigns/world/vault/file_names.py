"""Names that Windows, macOS, Linux and Obsidian's links all take."""

import re
import unicodedata

from rules.text import loose

_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]`\x00-\x1f\x7f]|%(?=%)')
# Windows' devices, and the folders that an import skips.
_RESERVED = re.compile(
    r"(?i)^(con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|node_modules|__macosx|\$recycle)(?= *(?:\.|$))"
)
# Of the 255 that a file system allows, which leaves room for a number and a suffix.
_BYTES = 230


def safe(name: str) -> str:
    words = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name)).split())
    short = words.encode()[:_BYTES].decode(errors="ignore").strip(". ")
    return _RESERVED.sub(r"\1_", short) or "Untitled"


def stem_of(picture: str) -> str:
    return re.sub(r"(?i)\.(?:png|jpe?g|jfif|webp|avif|gif)$", "", picture)


class Unique:
    """Numbers a name that is taken, whatever its case: Ash, Ash 2."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def take(self, stem: str, suffix: str = "") -> str:
        name = f"{stem}{suffix}"
        wanted = loose(name)
        while loose(name) in self._counts:
            self._counts[wanted] += 1
            name = f"{stem} {self._counts[wanted]}{suffix}"
        self._counts[loose(name)] = 1
        return name
