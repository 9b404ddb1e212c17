"""CommonMark with our plugins. A plugin's tags and attributes must be allowed in `cleaning.py`."""

from markdown_it import MarkdownIt

from rules.markdown import images, links

PARSER = MarkdownIt("js-default", {"breaks": True})
PARSER.use(images.plugin)
PARSER.use(links.plugin)
