"""Views of the projection as HTML. There is no request here, and so no CSRF token."""

from typing import Any

from django.template import Context, Engine

from campaigns.engine.projection.log import EventView
from campaigns.engine.projection.panels import Panel
from campaigns.engine.rulesets import ruleset_of
from campaigns.models import Campaign


def table_context(campaign: Campaign, *, for_audience: bool = False) -> dict[str, Any]:
    """What every template at a table may count on.

    A page that is `for_audience` is shown to the whole table, from a browser that may see more.
    """
    return {"table_id": campaign.pk, "ruleset": ruleset_of(campaign), "for_audience": for_audience}


def render(template: str, context: dict[str, Any]) -> str:
    """Localising every id and figure would double the cost, and change nothing."""
    return Engine.get_default().get_template(template).render(Context(context, use_l10n=False))


def render_panel(campaign: Campaign, panel: Panel, for_audience: bool = False) -> str:
    table = table_context(campaign, for_audience=for_audience)
    return render(panel.template, {**table, "view": panel.view})


def render_event(campaign: Campaign, event: EventView, for_audience: bool = False) -> str:
    table = table_context(campaign, for_audience=for_audience)
    return render("campaigns/engine/event.html", {**table, "event": event})


def partial(target: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{swap}">{html}</hx-partial>'
