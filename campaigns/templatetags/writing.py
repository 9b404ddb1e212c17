"""Markdown at a table."""

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from rules.markdown import Setting, render_with_secrets

register = template.Library()


@register.simple_tag(takes_context=True)
def written(context: template.Context, text: str) -> SafeString:
    """Any secret left in the text is shown, so cut it for the reader first: `Viewer.reads`."""
    setting = Setting(
        link_address=reverse("follow_link", args=[context["table_id"]]),
    )
    return render_with_secrets(text, setting)
