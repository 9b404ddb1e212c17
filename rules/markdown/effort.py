"""Parsing takes a number of steps in proportion to the text. What is then left is shown as typed.

Otherwise a page of `[`, or a wide table of empty rows, would hold up every table for seconds.
"""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.utils import EnvType

from rules import limits

_STEPS = "steps"
# A line of a list takes this many steps however short it is, and an honest one has as many letters.
_A_LINE = 6
# Beyond one for each character. A paragraph or a cell takes three: its opening, content and close.
_SPARE_TOKENS = 3 * limits.MARKDOWN_STEPS
_TOKENS = "tokens"
# Looking for the end of a bracket takes this much longer than any other step.
_LOOKING_AHEAD = 4


def allowing(text: str) -> EnvType:
    for_lines = min(_A_LINE * text.count("\n"), len(text))
    steps = limits.MARKDOWN_STEPS + len(text) // 2 + for_lines
    return {_STEPS: steps, _TOKENS: _SPARE_TOKENS + len(text)}


def allowing_nothing() -> EnvType:
    return {_STEPS: 0, _TOKENS: 0}


def plugin(md: MarkdownIt) -> None:
    # Each `[` is tried against this many that follow it.
    md.options["maxNesting"] = limits.MARKDOWN_DEPTH + 4
    md.core.ruler.before("block", "effort", _begin)
    # As the first rule, and as what may end any block, it is asked at every step.
    ends = ["paragraph", "reference", "blockquote", "list"]
    md.block.ruler.before(md.block.ruler.get_all_rules()[0], "effort", _block, {"alt": ends})
    md.inline.ruler.before("text", "effort", _inline)


def _begin(state: StateCore) -> None:
    if _STEPS not in state.env:
        state.env.update(allowing(state.src))


def _block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    state.env[_STEPS] -= 1
    if state.env[_STEPS] < 0 or len(state.tokens) > state.env[_TOKENS]:
        state.env[_STEPS] = 0
        if not silent:
            state.push("paragraph_open", "p", 1)
            inline = state.push("inline", "", 0)
            inline.content, inline.children = state.getLines(line, end, 0, False).strip(), []
            state.push("paragraph_close", "p", -1)
            state.line = end
        return True
    # The parser would drop whatever lies too deep.
    too_deep = state.level >= limits.MARKDOWN_DEPTH and not silent
    return too_deep and paragraph(state, line, end, silent)


def _inline(state: StateInline, silent: bool) -> bool:
    state.env[_STEPS] -= _LOOKING_AHEAD if silent else 1
    if state.env[_STEPS] > 0:
        return False
    if not silent:
        state.push("text", "", 0).content = state.src[state.pos : state.posMax]
    state.pos = state.posMax
    return True
