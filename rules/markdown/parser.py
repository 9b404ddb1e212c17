"""CommonMark with our plugins. A plugin's tags and attributes must be allowed in `cleaning.py`."""

from markdown_it import MarkdownIt

from rules.markdown import (
    callouts,
    definitions,
    direction,
    effort,
    footnotes,
    headings,
    images,
    links,
    rolls,
    secrets,
    wide,
)

PARSER = MarkdownIt("js-default", {"breaks": True, "tasklists": True})
PARSER.use(images.plugin)
PARSER.use(links.plugin)
PARSER.use(secrets.plugin)
PARSER.use(definitions.plugin)
PARSER.use(footnotes.plugin)
PARSER.use(callouts.plugin)
PARSER.use(headings.plugin)
PARSER.use(wide.plugin)
PARSER.use(direction.plugin)
PARSER.use(rolls.plugin)
PARSER.use(effort.plugin)
