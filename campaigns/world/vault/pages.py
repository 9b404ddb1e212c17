"""A vault as it has been read: pages and pictures that are not yet a campaign's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from campaigns.models.journal import Topic
from campaigns.world.vault.files import File

# Is told what is being done, and what percentage of the whole is behind.
Tell = Callable[[str, int], None]

# Properties by which an export says what a file's name and folder cannot.
TITLE_KEY, KIND_KEY = "page-title", "page-kind"
# The first of these that names a picture gives the page its own.
PICTURE_KEYS = ("picture", "image", "cover", "banner", "portrait")


class Remark(StrEnum):
    """What a Director should know of some files. Each heads a list."""

    PLUGIN = "A plugin's block or a diagram is kept as text"
    MARKUP = "HTML or maths is kept as text"
    EMBED = "An embedded note is shown as a link to it"
    CANVAS = "A canvas became a page of its cards' text"
    YAML = "Broken front matter was read line by line"
    COMMENT = "A %% is never closed, so what follows it is not secret here"
    ENCODING = "Not UTF-8, so check these letters"
    TITLE = "A long name was shortened"
    REMOTE = "A picture on the web is not fetched"
    MISSING = "An embedded file is not in the vault"
    PICTURE = "A picture cannot be read, and is left out"
    UNUSED = "No note shows this picture, so it is left out"
    FILE = "This kind of file cannot be shown, and is left out"
    LEFT = "Binned or made private here, and so left alone"
    OWNED = "Joined to the Character of that name"


@dataclass(eq=False)
class Picture:
    file: File
    digest: str
    name: str


@dataclass(eq=False)
class Page:
    # Its place in the tree: its path without `.md`. A folder and its folder note share one.
    key: str
    title: str
    # Blank for a folder that has no note.
    path: str = ""
    topic: str = Topic.OTHER
    parent: "Page | None" = None
    aliases: list[str] = field(default_factory=list)
    # As the file has it.
    raw: str = ""
    # As a page keeps it. Once it is linked, `[[#3]]` stands for `targets[3]`.
    text: str = ""
    # A name is for what the vault does not hold.
    targets: list["Page | Picture | str"] = field(default_factory=list)

    @property
    def source(self) -> str:
        """Its key, and then a slash if its note lies inside its own folder."""
        return f"{self.key}/" if self.path.startswith(f"{self.key}/") else self.key

    @property
    def shown(self) -> str:
        return self.path or f"{self.key}/"

    @property
    def pictures(self) -> list[Picture]:
        return [each for each in self.targets if isinstance(each, Picture)]


@dataclass
class Remarks:
    found: dict[Remark, dict[str, None]] = field(default_factory=dict)

    def add(self, remark: Remark, path: str, detail: str = "") -> None:
        self.found.setdefault(remark, {})[f"{path}: {detail[:200]}" if detail else path] = None

    def listed(self) -> dict[str, list[str]]:
        return {each.value: list(self.found[each]) for each in Remark if each in self.found}
