from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.reference.terms import find
from rules.rulesets import FIRST_RULESET

register = template.Library()


@register.simple_tag(takes_context=True)
def term(context: template.Context, name: str, shown: object = None) -> SafeString:
    """Link a term to the reference: at a table, to its own ruleset's, with its house rules."""
    table_id = context.get("table_id")
    page = reverse("rules", args=[table_id]) if table_id else reverse("reference")
    found = find(name, context["ruleset"].key if table_id else FIRST_RULESET)
    text = name if shown is None else shown
    return format_html('<a class="term" href="{}#{}">{}</a>', page, found.anchor, text)


@register.simple_tag(takes_context=True)
def term_if_any(context: template.Context, words: str) -> str:
    """For wording that is only sometimes a term, such as a roll's verdict."""
    try:
        return term(context, words)
    except LookupError:
        return words
