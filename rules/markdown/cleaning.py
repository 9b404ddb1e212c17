"""The only HTML that leaves the renderer, whatever a plugin made of a text."""

import nh3
from django.utils.safestring import SafeString, mark_safe

_TAGS = {"p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li"}
_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
_TAGS |= {"div", "span", "b"}
_ATTRIBUTES = {
    "a": {"href", "title"},
    "ol": {"start"},
}
_CLASSES = {
    "a": {"name-link"},
    "div": {"secret-text"},
    "span": {"secret-text"},
}


def cleaned(html: str) -> SafeString:
    html = nh3.clean(
        html,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        allowed_classes=_CLASSES,
        url_schemes={"http", "https", "mailto"},
        link_rel="noopener noreferrer nofollow",
    )
    return mark_safe(html)
