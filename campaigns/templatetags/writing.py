"""Markdown at a table."""

from django import template
from django.utils.safestring import SafeString

from rules.markdown import render_with_secrets

register = template.Library()


@register.simple_tag(takes_context=True)
def written(context: template.Context, text: str) -> SafeString:
    """Any secret left in the text is shown, so cut it for the reader first: `Viewer.reads`."""
    return render_with_secrets(text)
