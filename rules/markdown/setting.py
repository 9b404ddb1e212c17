"""Where a text is shown, as the plugins need to know it."""

from dataclasses import dataclass

from markdown_it.utils import EnvType


@dataclass(frozen=True)
class Rolling:
    """What a text's buttons need in order to roll."""

    # The kind of text and which one, by which the server reads a table again.
    source: str
    of: int
    table_address: str
    formula_address: str
    # The reader is its author or a Director.
    names_faults: bool


@dataclass(frozen=True)
class Setting:
    """The same text in the same setting gives the same HTML, which is cached under the two."""

    # The address that finds a `[[Name]]`. Away from a table there is none, and a link is its words.
    link_address: str = ""
    # The address that finds a `![[picture]]`.
    picture_address: str = ""
    # What the addresses of the table's own pages begin with.
    table_address: str = ""
    # What the text's ids begin with. No other text on the page has it. Without one it has no ids.
    anchor: str = ""
    # A passage, such as a line of talk, is no part of its page's outline.
    passage: bool = False
    # Without it, nothing in the text can be rolled.
    rolling: Rolling | None = None


NOWHERE = Setting()


def setting_of(env: EnvType) -> Setting:
    setting: Setting = env.get("setting", NOWHERE)
    return setting
