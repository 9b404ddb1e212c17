"""Buttons that roll: above each list or table that can be rolled on, and for each formula."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import urlencode

from django.utils.html import format_html, format_html_join
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from rules.markdown.setting import Rolling, setting_of
from rules.roll_tables.die import die_in
from rules.roll_tables.faults import faults_of
from rules.roll_tables.finding import Found, find_tables
from rules.roll_tables.formulas import FORMULA, with_formulas
from rules.roll_tables.pasted import lines_of
from rules.roll_tables.table import RollTable
from rules.roll_tables.tokens import words_of

# A die in one of these names a table's own, and is not there to be rolled by itself.
_HEADINGS = ("heading_open", "th_open", "title_open")
_CONTROLS = """\
<div class="rolls no-print" role="group" aria-label="{name}">\
<button type="button" class="roll" hx-post="{to}" hx-vals="{openly}" hx-swap="none">\
Roll {die}</button>\
<button type="button" class="roll" hx-post="{to}" hx-vals="{secretly}" hx-swap="none" \
aria-label="Roll in secret">In secret</button>\
<button type="button" class="roll" hx-get="{to}?{query}" hx-target="#dialog">Real dice</button>\
{faults}</div>"""


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.push("rolls", _rolls)


def _rolls(state: StateCore) -> None:
    rolling = setting_of(state.env).rolling
    has_list = any(token.type == "ordered_list_open" for token in state.tokens)
    found = find_tables(state.tokens) if rolling or has_list else []
    for each in found:
        _number_as_rolled(each)
    if rolling:
        state.tokens = list(_with_controls(state.tokens, found, rolling))
        heads = {id(each.block.token): _head_of(each) for each in found}
        for before, token in pairwise(state.tokens):
            if token.children and before.type not in _HEADINGS:
                at = heads.get(id(before), 0)
                rest = with_formulas(token.children[at:])
                token.children[at:] = [_drawn(each, rolling) for each in rest]


def _head_of(found: Found) -> int:
    """How many tokens of a table that is only lines are its heading."""
    first = next(lines_of(found.block.inline))
    return len(first) if die_in(words_of(first)) == found.table.die else 0


def _number_as_rolled(found: Found) -> None:
    """A browser counts on from the first item, but a list under a die may leave numbers out."""
    if found.block.type == "ordered_list":
        counted = int(found.block.children[0].token.info)
        for item, row in zip(found.block.children, found.table.rows, strict=True):
            if int(row.typed) != counted:
                item.token.attrSet("value", row.typed)
            counted = int(row.typed) + 1


def _with_controls(tokens: list[Token], found: list[Found], rolling: Rolling) -> Iterator[Token]:
    above = defaultdict(list)
    for each in found:
        above[id(each.block.token)].append(each.table)
    for token in tokens:
        tables = above.get(id(token), [])
        for table in tables:
            html = _controls(table, rolling, is_alone=len(tables) == 1)
            yield Token("html_block", "", 0, content=html)
        yield token


def _controls(table: RollTable, rolling: Rolling, *, is_alone: bool) -> str:
    fields = {"source": rolling.source, "of": rolling.of, "table": table.digest}
    faults = faults_of(table) if rolling.names_faults else []
    return format_html(
        _CONTROLS,
        name=table.title or "Roll on this",
        die=table.die.formula if is_alone else f"{table.die.formula}: {table.title}",
        to=rolling.table_address,
        query=urlencode(fields),
        openly=json.dumps(fields),
        secretly=json.dumps(fields | {"secret": "on"}),
        faults=format_html_join("", '<span class="fault">{}</span>', zip(faults)),
    )


def _drawn(token: Token, rolling: Rolling) -> Token:
    if token.type != FORMULA:
        return token
    html = format_html(
        '<button type="button" class="formula-button" hx-post="{}" hx-vals="{}" hx-swap="none" '
        'aria-label="Roll {}" dir="ltr">{}</button>',
        rolling.formula_address,
        json.dumps({"formula": token.meta[FORMULA].text}),
        token.content,
        token.content,
    )
    return Token("html_inline", "", 0, content=html)
