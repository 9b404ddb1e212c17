"""`[[Name]]`, `[[Name|label]]` and `[[Name#Heading]]`."""

import re
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from rules.markdown.setting import setting_of

_LINK = re.compile(r"\[\[([^\[\]\n]{1,400})\]\]")


def plugin(md: MarkdownIt) -> None:
    md.inline.ruler.before("link", "name_link", _link)


def _link(state: StateInline, silent: bool) -> bool:
    found = _LINK.match(state.src, state.pos, state.posMax)
    if not (found and found[1].strip()):
        return False
    if not silent:
        target, _, label = found[1].partition("|")
        address = setting_of(state.env).link_address
        if address:
            href = f"{address}?{urlencode({'name': target.partition('#')[0].strip()})}"
            state.push("link_open", "a", 1).attrs = {"href": href, "class": "name-link"}
        state.push("text", "", 0).content = (label or target).strip()
        if address:
            state.push("link_close", "a", -1)
    state.pos = found.end()
    return True
