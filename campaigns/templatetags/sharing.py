from typing import Any

import segno
from django import template

from campaigns.seats.sharing import is_loopback

register = template.Library()


@register.inclusion_tag("campaigns/seats/share.html")
def share(url: str, label: str) -> dict[str, Any]:
    """A link to copy or scan. Cameras need dark on light, whatever the theme."""
    qr = segno.make_qr(url, error="m").svg_data_uri(dark="#000", light="#fff", omitsize=True)
    return {"url": url, "label": label, "qr": qr, "loopback": is_loopback(url)}


@register.inclusion_tag("campaigns/seats/fresh_link.html", takes_context=True)
def fresh_link(context: template.Context, message: object) -> dict[str, Any]:
    """Folded at the table, where it must not get in the way of play."""
    heading, _, url = str(message).rpartition(" ")
    folded = context["request"].resolver_match.url_name == "table"
    return {"heading": heading, "url": url, "folded": folded}
