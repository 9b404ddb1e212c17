"""Where a text is shown, as the plugins need to know it."""

from dataclasses import dataclass

from markdown_it.utils import EnvType


@dataclass(frozen=True)
class Setting:
    """The same text in the same setting gives the same HTML, which is cached under the two."""

    # The address that finds a `[[Name]]`. Away from a table there is none, and a link is its words.
    link_address: str = ""


NOWHERE = Setting()


def setting_of(env: EnvType) -> Setting:
    setting: Setting = env.get("setting", NOWHERE)
    return setting
