from html import unescape

from django import template
from django.utils.html import strip_tags
from django.utils.safestring import SafeString

from rules.markdown import plain_words, render_markdown

register = template.Library()
register.filter("words", plain_words)


@register.filter
def markdown(text: str | None) -> SafeString:
    return render_markdown(str(text or ""))


@register.filter
def plain(html: str) -> str:
    """Rendered prose as bare text, for a one-line gist. It is escaped again like any text."""
    return unescape(strip_tags(html))
