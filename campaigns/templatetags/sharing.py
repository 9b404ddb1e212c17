from typing import Any

import segno
from django import template

from campaigns.tables.seats.sharing import is_loopback

register = template.Library()


@register.inclusion_tag("campaigns/tables/seats/share.html")
def share(url: str, label: str) -> dict[str, Any]:
    """A link to copy or scan. Cameras need dark on light, whatever the theme."""
    qr = segno.make_qr(url, error="m").svg_data_uri(dark="#000", light="#fff", omitsize=True)
    return {"url": url, "label": label, "qr": qr, "loopback": is_loopback(url)}


@register.inclusion_tag("campaigns/tables/seats/fresh_link.html")
def fresh_link(message: object) -> dict[str, Any]:
    heading, _, url = str(message).rpartition(" ")
    return {"heading": heading, "url": url}
