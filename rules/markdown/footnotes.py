"""Footnotes, with ids that begin with their text's anchor, so that many texts can share a page."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_def, footnote_ref

from rules.markdown.setting import setting_of

_INSIDE = "inside a footnote"
_MARK = re.compile(r"\[\^[^\s\]]{1,100}\]")


def plugin(md: MarkdownIt) -> None:
    md.use(footnote_plugin, inline=False)
    md.block.ruler.at("footnote_def", _outermost, {"alt": ["paragraph", "reference"]})
    md.inline.ruler.at("footnote_ref", _short_mark)
    md.add_render_rule("footnote_ref", _mark)
    md.add_render_rule("footnote_block_open", lambda *_: '<ol class="footnotes">\n')
    md.add_render_rule("footnote_block_close", lambda *_: "</ol>\n")
    md.add_render_rule("footnote_open", _note)
    md.add_render_rule("footnote_anchor", _way_back)


def _outermost(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Of a footnote inside another, the library would leave closing tags without their openings."""
    if state.env.get(_INSIDE):
        return silent and footnote_def(state, line, end, silent)
    state.env[_INSIDE] = True
    found = footnote_def(state, line, end, silent)
    state.env[_INSIDE] = False
    return found


def _short_mark(state: StateInline, silent: bool) -> bool:
    """The library would look for each mark's end as far as the end of the paragraph."""
    return bool(_MARK.match(state.src, state.pos, state.posMax)) and footnote_ref(state, silent)


def _mark(renderer: Any, tokens: Sequence[Token], index: int, _: Any, env: EnvType) -> str:
    meta, anchor = tokens[index].meta, setting_of(env).anchor
    number = meta["id"] + 1
    if not anchor:
        return f"<sup>[{number}]</sup>"
    name = "" if meta["subId"] else f' id="{anchor}--mark-{number}"'
    return f'<sup><a href="#{anchor}--footnote-{number}"{name}>[{number}]</a></sup>'


def _note(renderer: Any, tokens: Sequence[Token], index: int, _: Any, env: EnvType) -> str:
    number, anchor = tokens[index].meta["id"] + 1, setting_of(env).anchor
    name = f' id="{anchor}--footnote-{number}"' if anchor else ""
    return f'<li dir="auto"{name}>'


def _way_back(renderer: Any, tokens: Sequence[Token], index: int, _: Any, env: EnvType) -> str:
    meta, anchor = tokens[index].meta, setting_of(env).anchor
    if meta["subId"] or not anchor:
        return ""
    return f' <a href="#{anchor}--mark-{meta["id"] + 1}" aria-label="Back to the text">↩\ufe0e</a>'
