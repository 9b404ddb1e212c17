"""A vault's files, read into pages. It needs no database, and so holds no lock."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from urllib.parse import unquote

from PIL import Image, UnidentifiedImageError

from campaigns.engine import redrawing
from campaigns.engine.runner.refusals import Refusal
from campaigns.models.journal import Topic
from campaigns.world.vault import kinds, properties
from campaigns.world.vault.file_names import Unique
from campaigns.world.vault.files import File
from campaigns.world.vault.links import Links
from campaigns.world.vault.pages import (
    KIND_KEY,
    PICTURE_KEYS,
    TITLE_KEY,
    Page,
    Picture,
    Remark,
    Remarks,
    Tell,
)
from campaigns.world.vault.properties import Pairs
from campaigns.world.vault.resolving import Resolver
from campaigns.world.vault.tree import planted, title_of
from rules import front_matter, limits
from rules.files.decoding import decode
from rules.secret_text import split
from rules.text import loose

_NOTES = {".md", ".markdown", ".canvas"}
_PICTURES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".avif", ".gif"}
_MOST_BYTES_A_CHARACTER = 4
_FENCE = re.compile(r"^[ \t>]*(?:`{3,}|~{3,})[ \t]*([\w-]+)", re.MULTILINE)
_JUST_CODE = {"text", "txt", "md", "markdown", "json", "yaml", "css", "html", "js", "python"}
_INLINE_PLUGIN = re.compile(r"`(?:\$?= |dice:|INPUT\[|VIEW\[|BUTTON\[)|<%")
_MARKUP = re.compile(r"</[a-z]{1,10}>|<(?:img|iframe)\b|\$\$")
_PICTURE_VALUE = re.compile(r"!?\[\[([^\[\]|#]++)[^\[\]]*\]\]|!?\[[^\[\]]*\]\(<?(.+?)>?\)|(.+)")


class Vault:
    """Raises a Refusal that names the file, if one cannot be taken."""

    def __init__(self, files: list[File], tell: Tell) -> None:
        self.remarks = Remarks()
        self._pictures: dict[str, Picture | None] = {}
        notes = [each for each in files if self._is_a_note(each)]
        _check_sizes(notes, files)
        read = {}
        for done, file in enumerate(notes):
            tell("Reading the notes", 10 * done // len(notes))
            if (raw := self._text_of(file)) is not None:
                found = properties.read(raw)
                read[self._page(file, raw, found)] = found
        if not read:
            raise Refusal("There are no notes in that: no file's name ends in .md.")
        self.pages = planted(list(read))
        paths = {page.path for page in read}
        others = [each for each in files if each.path not in paths]
        self.resolver = Resolver(self.pages, others)
        self._link(read, tell)
        for file in others:
            if file.path not in self._pictures:
                is_picture = file.suffix in _PICTURES
                self.remarks.add(Remark.UNUSED if is_picture else Remark.FILE, file.path)

    @property
    def pictures(self) -> list[Picture]:
        return [each for each in self._pictures.values() if each]

    @staticmethod
    def _is_a_note(file: File) -> bool:
        """A drawing keeps its strokes in a note, and can run to megabytes."""
        is_drawing = file.path.endswith((".excalidraw.md", ".canvas"))
        return file.suffix in _NOTES and not (is_drawing and file.size > limits.PAGE)

    def _text_of(self, file: File) -> str | None:
        text = self._decoded(file).replace("\r\n", "\n").replace("\r", "\n")
        if file.suffix != ".canvas":
            return text.strip("\n").rstrip()
        with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
            text = "\n\n".join(filter(None, _cards(text))).replace("\0", "")
            text.encode()  # JSON can spell half a character, which no database takes.
            self.remarks.add(Remark.CANVAS, file.path)
            return text
        return None

    def _decoded(self, file: File) -> str:
        content = file.read()
        # Obsidian writes nothing else, and guessing costs more than all the rest of a note.
        with suppress(UnicodeDecodeError):
            if b"\0" not in content:
                return content.decode("utf-8-sig")
        try:
            text = decode(content)
        except ValueError as error:
            raise Refusal(f"{file.path}: {error}") from None
        if text.letters:
            self.remarks.add(Remark.ENCODING, file.path, text.letters.sample)
        return text.source

    def _page(self, file: File, raw: str, found: properties.Properties) -> Page:
        stem = file.path[: -len(file.suffix)]
        name = dict(found.pairs).get(TITLE_KEY) or posixpath.basename(stem)
        page = Page(file.path if file.suffix != ".md" else stem, title_of(name), file.path, raw=raw)
        page.aliases = [value for key, value in found.pairs if key == "aliases"]
        if len(page.title) < len(" ".join(name.split())):
            self.remarks.add(Remark.TITLE, file.path)
        if found.is_broken:
            self.remarks.add(Remark.YAML, file.path)
        for remark, detail in _not_drawn(found.body):
            self.remarks.add(remark, file.path, detail)
        return page

    def _link(self, read: dict[Page, properties.Properties], tell: Tell) -> None:
        links = 0
        for done, (page, found) in enumerate(read.items()):
            tell("Following the links", 10 + 15 * done // len(read))
            kind = dict(found.pairs).get(KIND_KEY, "")
            folder = posixpath.dirname(page.key)
            page.topic = kind if kind in Topic.values else kinds.suggested(found.pairs, folder)
            pairs = [each for each in found.pairs if each[0] not in (TITLE_KEY, KIND_KEY)]
            text = front_matter.join(self._with_picture(page, pairs), found.body)
            _check_length(page.path, len(text))
            page.text = Links(page, self.resolver, self._picture, self.remarks).numbered(text)
            _check_parts(page)
            _tell_pictures_apart(page)
            if (links := links + len(page.targets)) > limits.VAULT_LINKS:
                raise Refusal(f"A vault holds at most {limits.VAULT_LINKS:,} links.")

    def _with_picture(self, page: Page, pairs: Pairs) -> Pairs:
        for wanted in PICTURE_KEYS:
            for at, (key, value) in enumerate(pairs):
                if loose(key) == wanted and (name := self._picture_in(page, value)):
                    return [*pairs[:at], ("picture", f"![[{name}]]"), *pairs[at + 1 :]]
        return pairs

    def _picture_in(self, page: Page, value: str) -> str:
        named = _PICTURE_VALUE.fullmatch(value)
        name = (named[1] or unquote(named[2] or "") or named[3]).strip() if named else ""
        if "://" in name:
            self.remarks.add(Remark.REMOTE, page.path, name)
        found = self.resolver.file(name, posixpath.dirname(page.path), False)
        return name if isinstance(found, File) and self._picture(found) else ""

    def _picture(self, file: File) -> Picture | None:
        if file.suffix in _PICTURES and file.path not in self._pictures:
            self._pictures[file.path] = None
            if file.size > limits.PICTURE_BYTES:
                most = limits.megabytes(limits.PICTURE_BYTES)
                self.remarks.add(Remark.PICTURE, file.path, f"It is over {most}.")
            elif _begins_as_a_picture(content := file.read()):
                self._pictures[file.path] = Picture(file, sha256(content).hexdigest(), file.name)
            else:
                self.remarks.add(Remark.PICTURE, file.path)
        return self._pictures.get(file.path)


def _check_sizes(notes: list[File], files: list[File]) -> None:
    """By the sizes that the files state, before a byte is unpacked."""
    if len(notes) > limits.VAULT_NOTES:
        raise Refusal(f"A vault holds {limits.VAULT_NOTES:,} notes, and this has {len(notes):,}.")
    for file in notes:
        _check_length(file.path, file.size // _MOST_BYTES_A_CHARACTER)
    pictures = [each for each in files if each.suffix in _PICTURES]
    sorts = [("notes", notes, limits.VAULT_TEXT_BYTES), ("pictures", pictures, limits.VAULT_BYTES)]
    for name, sort, most in sorts:
        if sum(each.size for each in sort) > most:
            raise Refusal(f"A vault holds at most {limits.megabytes(most)} of {name}.")


def _check_length(path: str, characters: int) -> None:
    if characters > limits.PAGE:
        raise Refusal(f"{path} is over {limits.PAGE:,} characters. Split it in two.")


def _check_parts(page: Page) -> None:
    """Past these, the editor could not save it again."""
    if len(set(page.targets)) > limits.MENTIONS:
        raise Refusal(f"{page.path} links to over {limits.MENTIONS:,} things. Split it in two.")
    if len(split(page.text)[1]) > limits.SECRETS:
        raise Refusal(f"{page.path} has over {limits.SECRETS:,} secrets. Split it in two.")


def _tell_pictures_apart(page: Page) -> None:
    """The editor knows a page's pictures by name. Players read it, so it names no folder."""
    unique = Unique()
    for picture in dict.fromkeys(page.pictures):
        picture.name = unique.take(*posixpath.splitext(picture.name))


def _begins_as_a_picture(content: bytes) -> bool:
    """Only its header is read here. `redrawing` finds any other fault, in another process."""
    try:
        Image.open(BytesIO(content), formats=redrawing.FORMATS)
    except UnidentifiedImageError:
        return content.startswith(redrawing.JPEG_START)
    except Exception:  # Each format has errors of its own.
        return True
    return True


def _cards(canvas: str) -> Iterator[str]:
    """From the top down."""
    for node in sorted(json.loads(canvas)["nodes"], key=lambda each: (each["y"], each["x"])):
        file = f"[[{node['file']}]]" if "file" in node else ""
        is_picture = posixpath.splitext(node.get("file", ""))[1].lower() in _PICTURES
        words = node.get("text") or node.get("label") or node.get("url")
        yield words or (f"!{file}" if is_picture else file)


def _not_drawn(body: str) -> Iterator[tuple[Remark, str]]:
    plugins = {each for each in _FENCE.findall(body) if each.lower() not in _JUST_CODE}
    if plugins or _INLINE_PLUGIN.search(body):
        yield Remark.PLUGIN, ", ".join(sorted(plugins))
    if _MARKUP.search(body):
        yield Remark.MARKUP, ""
    if body.count("%%") % 2:
        yield Remark.COMMENT, ""
