"""The only HTML that leaves the renderer, whatever a plugin made of a text."""

import nh3
from django.utils.safestring import SafeString, mark_safe

from rules.markdown import callouts, wide

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_TAGS = {"p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li"}
_TAGS |= {*_HEADINGS, "table", "thead", "tbody", "tr", "th", "td"}
_TAGS |= {"div", "span", "b", "sup", "details", "summary", "img", "input", "button"}
_ATTRIBUTES = {
    "*": {"dir"},
    "a": {"href", "title", "id", "aria-label"},
    "button": {"type", "aria-label", "hx-post", "hx-get", "hx-vals", "hx-swap", "hx-target"},
    "details": {"open"},
    "div": {"role", "aria-label"},
    "img": {"src", "alt", "width", "loading"},
    "input": {"checked"},
    "li": {"id", "value"},
    "ol": {"start"},
    "pre": {"tabindex"},
    "span": {"data-secret"},
    "table": {"tabindex"},
    **{heading: {"id", "role"} for heading in _HEADINGS},
}
_CLASSES = {
    "a": {"name-link"},
    "button": {"roll", "formula-button"},
    "details": callouts.CLASSES,
    "div": {"secret-text", "callout-title", "rolls", "no-print", *callouts.CLASSES},
    "img": {"embed"},
    "li": {"task-list-item"},
    "ol": {"footnotes"},
    "span": {"secret-text", "fault"},
    "summary": {"callout-title"},
    "td": wide.CLASSES,
    "th": wide.CLASSES,
}
_CLEANER = nh3.Cleaner(
    tags=_TAGS,
    attributes=_ATTRIBUTES,
    allowed_classes=_CLASSES,
    # One to a tag: nh3 would add several in any order, and a panel's checksum would vary.
    set_tag_attribute_values={"input": {"aria-label": "Done"}},
    tag_attribute_values={"input": {"type": {"checkbox"}, "disabled": {""}}},
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)


def cleaned(html: str) -> SafeString:
    return mark_safe(_CLEANER.clean(html))
