"""Finding the lists and tables of a text, each with the words that introduce it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markdown_it.token import Token

from rules.roll_tables import columns, lists, pasted
from rules.roll_tables.die import Die, die_in
from rules.roll_tables.table import Part, RollTable, Row
from rules.roll_tables.tokens import Block, as_secret, blocks_of, words_of

_LONGEST_CAPTION = 60


@dataclass(frozen=True)
class Found:
    table: RollTable
    # The list or table that it was read from.
    block: Block
    # The headings that it stands under, outermost first.
    headings: tuple[str, ...]
    # Whether no more than a paragraph stands between it and its heading, or the text's start.
    opens_section: bool
    opens_text: bool
    # It stands inside an item of a numbered list.
    is_inner: bool
    is_secret: bool


def find_tables(tokens: Sequence[Token]) -> list[Found]:
    """In the order of the text. A list comes before those inside it."""
    return list(_among(blocks_of(tokens), _Above()))


@dataclass(frozen=True)
class _Above:
    """What stands above a block."""

    headings: tuple[tuple[str, str], ...] = ()
    # The last heading, until a list or table has used it.
    heading: str = ""
    paragraph: str = ""
    # Blocks other than headings: since the last heading, and in all.
    in_section: int = 0
    in_text: int = 0
    is_inner: bool = False
    is_secret: bool = False

    @property
    def die(self) -> Die | None:
        return die_in(self.paragraph) or die_in(self.heading)

    def found(self, table: RollTable, block: Block) -> Found:
        headings = tuple(words for _, words in self.headings)
        opens_section = self.in_section <= 1 and not self.is_inner
        return Found(
            table, block, headings, opens_section, self.in_text <= 1, self.is_inner, self.is_secret
        )

    @property
    def title(self) -> str:
        """A short line counts as a caption, unless it is a sentence or only says what to roll."""
        words = self.paragraph.rstrip(": ")
        is_caption = len(words) <= _LONGEST_CAPTION and not words.endswith((".", "!"))
        if is_caption and not words.lower().startswith("roll "):
            return words or self.heading
        return self.heading

    def after(self, block: Block) -> "_Above":
        """A secret changes nothing, so a table is the same for those who cannot read that."""
        if block.type == "secret":
            return self
        if block.type == "title":
            return replace(self, heading=words_of(block.inline), paragraph="")
        if block.type == "heading":
            outer = tuple(each for each in self.headings if each[0] < block.token.tag)
            words = words_of(block.inline)
            headings = (*outer, (block.token.tag, words))
            return replace(self, headings=headings, heading=words, paragraph="", in_section=0)
        return replace(
            self,
            heading="" if block.type in ("ordered_list", "table") else self.heading,
            paragraph=words_of(block.inline) if block.type == "paragraph" else "",
            in_section=self.in_section + 1,
            in_text=self.in_text + 1,
        )


def _among(blocks: Sequence[Block], above: _Above) -> Iterator[Found]:
    for block in blocks:
        if block.type == "ordered_list":
            yield from _in_a_list(block, above)
        elif tables := _tables_of(block, above):
            yield from (above.found(each, block) for each in tables)
            above = replace(above.after(block), heading="", paragraph="")
            continue
        elif block.type not in ("paragraph", "heading", "table"):
            is_secret = above.is_secret or block.type == "secret"
            yield from _among(block.children, replace(above, is_secret=is_secret))
        above = above.after(block)


def _tables_of(block: Block, above: _Above) -> list[RollTable]:
    if block.type == "table":
        rows = (row for section in block.children for row in section.children)
        grid = [[cell.inline for cell in row.children] for row in rows]
        return columns.tables_of(grid, above.title, above.die)
    if block.type == "bullet_list":
        lines: list[pasted.Line] = [*map(_as_a_line, block.children)]
    else:
        lines = [*pasted.lines_of(block.inline)] if block.type == "paragraph" else []
    return pasted.tables_of(lines, above.title, above.die) if len(lines) > 1 else []


def _as_a_line(item: Block) -> list[Token]:
    gap = Token("softbreak", "br", 0)
    return [token for part in _parts(item) for token in (*part.inline, gap)]


def _in_a_list(block: Block, above: _Above) -> Iterator[Found]:
    within = _Above(above.headings, is_inner=True, is_secret=above.is_secret)
    inner = [list(_among(item.children, within)) for item in block.children]
    items = [_item(*pair) for pair in zip(block.children, inner, strict=True)]
    if table := lists.table_of(items, above.title, die_in(above.heading), die_in(above.paragraph)):
        yield above.found(table, block)
    yield from (found for each in inner for found in each)


def _item(block: Block, inner: list[Found]) -> Row:
    own = [each for each in inner if each.block in block.children]
    rolled = {each.block for each in own}
    parts = (part for child in block.children if child not in rolled for part in _parts(child))
    return Row(block.token.info, (), tuple(parts), tuple(each.table for each in own))


def _parts(block: Block) -> Iterator[Part]:
    if block.type == "inline":
        yield Part(block.token.children or ())
    elif block.type in ("fence", "code_block"):
        yield Part([Token("code_inline", "code", 0, content=block.token.content.strip())])
    for part in (part for child in block.children for part in _parts(child)):
        yield Part(as_secret(part.inline)) if block.type == "secret" else part
