"""Markdown at a table."""

import re
from pathlib import PurePosixPath

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaigns.engine.locking import leave_the_queue
from campaigns.engine.web.partials import render
from campaigns.templatetags.table import command_url
from campaigns.world.journal.projection import PageText
from rules import apart
from rules.markdown import Rolling, Setting, render_with_secrets
from rules.markdown.secrets import TOOLS

register = template.Library()


@register.simple_tag(takes_context=True)
def written(
    context: template.Context,
    text: str,
    *,
    anchor: str = "",
    source: str = "",
    of: int = 0,
    author: bool = False,
) -> SafeString:
    """Any secret left in the text is shown, so cut it for the reader first: `Viewer.reads`.

    A page's own text, such as a note, has an `anchor`, and links can then land on its headings.
    With a `source` from `roll_tables/sources.py` and the id `of` it, its lists, tables and formulas
    can be rolled. Their faults are named to an `author`, which a Director always counts as.
    """
    table = [context["table_id"]]
    whose = {"audience": "on"} if context.get("for_audience") else {}
    setting = Setting(
        link_address=reverse("follow_link", args=table),
        picture_address=reverse("embed", args=table, query=whose),
        table_address=reverse("table", args=table),
        anchor=anchor or (_next_anchor(context) if "[^" in text else ""),
        passage=not anchor,
        rolling=_rolling(context, source, of, bool(author)) if source else None,
    )
    if len(text) > apart.LONG:
        leave_the_queue()
    return render_with_secrets(text, setting)


@register.simple_tag(takes_context=True)
def with_secret_tools(context: template.Context, html: SafeString, text: PageText) -> SafeString:
    """Put under each secret block of a page who has been told, and a Director's buttons."""

    def drawn(place: re.Match[str]) -> str:
        number = int(place[1])
        tools = text.secrets[number] if number < len(text.secrets) else None
        if not (tools and (tools.told or tools.block)):
            return ""
        values = {"table_id": context["table_id"], "note_id": text.id, "tools": tools}
        return render("campaigns/world/journal/secret_tools.html", values)

    return mark_safe(TOOLS.sub(drawn, html))


def _rolling(context: template.Context, source: str, of: int, author: bool) -> Rolling:
    for_tables, for_formulas = command_url(context, "roll_table"), command_url(context, "roll_dice")
    return Rolling(source, of, for_tables, for_formulas, names_faults=author)


def _next_anchor(context: template.Context) -> str:
    """For footnotes. A page is drawn in parts, each an Event or a template, so count in each."""
    event, outermost = context.get("event"), getattr(context.template, "name", None) or ""
    part = f"text-event-{event.sequence}" if event else f"text-{PurePosixPath(outermost).stem}"
    counts = context.render_context.dicts[0]
    counts[part] = str(int(counts.get(part, 0)) + 1)
    return f"{part}-{counts[part]}"
