"""Buttons that run commands, and small pieces of the table's look."""

import json
from collections.abc import Hashable
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import get_script_prefix, reverse
from django.utils.html import format_html

from campaigns.engine.names import brief
from campaigns.engine.projection.buttons import Button, OnTap, asks, does
from campaigns.engine.projection.log import EventView
from campaigns.engine.rulesets import Ruleset
from campaigns.engine.web.partials import render
from campaigns.templatetags.faces import face
from rules.direction import isolated
from rules.templatetags.art import emblem, icon

register = template.Library()
register.filter(brief)


@register.simple_tag(takes_context=True)
def command_url(context: template.Context, name: str, /, **fields: Any) -> str:
    return _address(context, "do", name, fields)


@register.simple_tag(takes_context=True)
def moment_url(context: template.Context, sequence: int) -> str:
    """A history page has hundreds of these, so the route is reversed once and not for each."""
    history = _reversed(get_script_prefix(), "history", context["table_id"])
    return f"{history}{sequence}/#event-{sequence}"


@lru_cache(maxsize=1024)
def _reversed(prefix: str, route: str, *arguments: int | str) -> str:
    return reverse(route, args=arguments)


def _address(context: template.Context, route: str, name: str, fields: dict[str, Any]) -> str:
    url = _reversed(get_script_prefix(), route, context["table_id"], name)
    query = urlencode({field: value for field, value in fields.items() if value is not None})
    return f"{url}?{query}" if query else url


@register.simple_tag(takes_context=True)
def do(context: template.Context, label: str, name: str, /, css: str = "btn", **fields: Any) -> str:
    """A button that runs the command in one tap."""
    return button(context, does(label, name, css, **fields))


@register.simple_tag(takes_context=True)
def ask(
    context: template.Context, label: str, name: str, /, css: str = "btn", **fields: Any
) -> str:
    """A button that opens the command's dialog, with these fields filled in."""
    return button(context, asks(label, name, css, **fields))


@register.simple_tag(takes_context=True)
def button(context: template.Context, button: Button) -> str:
    fields, label = dict(button.fields), isolated(button.label)
    if button.hint:
        label = format_html("{} <small>{}</small>", label, isolated(button.hint))
    if button.icon or button.emblem:
        drawing = icon(button.icon) if button.icon else emblem(button.emblem)
        label = format_html("{}<span>{}</span>", drawing, label)
    if button.face:
        label = format_html("{}<span>{}</span>", face(context, button.face), label)
    if button.figure:
        label = format_html("{} <b>{}</b>", label, button.figure)
    if button.on_tap is OnTap.FOLLOW_LINK:
        return format_html('<a class="{}" href="{}">{}</a>', button.css, button.to, label)
    if button.on_tap is OnTap.SEND_COMMAND:
        url, values = command_url(context, button.to), json.dumps(fields)
        sends = format_html('hx-post="{}" hx-vals="{}" hx-swap="none"', url, values)
    else:
        url = _address(
            context, "do" if button.on_tap is OnTap.OPEN_DIALOG else "menu", button.to, fields
        )
        sends = format_html('hx-get="{}" hx-target="#dialog"', url)
    if "icon-only" in button.css:
        words = f"{button.label}: {button.hint}" if button.hint else button.label
        sends = format_html('title="{}" {}', words, sends)
    return format_html('<button type="button" class="{}" {}>{}</button>', button.css, sends, label)


@register.simple_tag(takes_context=True)
def piece(context: template.Context, name: str, /, **views: Hashable) -> str:
    """A cached `include … only`. Most of a cast looks the same to every seat, turn after turn."""
    return _piece(name, get_script_prefix(), context["table_id"], context["ruleset"], **views)


@lru_cache(maxsize=4096)  # Room for a crowded map's pins too.
def _piece(name: str, prefix: str, table_id: int, ruleset: Ruleset, **views: Hashable) -> str:
    return render(name, {"table_id": table_id, "ruleset": ruleset, **views})


@register.simple_tag(takes_context=True)
def line_menu(context: template.Context, event: EventView) -> str:
    """Its items are fetched as it opens, so the Event's HTML is the same for every Player."""
    if event.undone:
        return ""
    return format_html(
        '<button type="button" class="line-menu" aria-label="More for this line" '
        'hx-get="{}?sequence={}" hx-target="#dialog"></button>',
        _reversed(get_script_prefix(), "line_tools", context["table_id"]),
        event.sequence,
    )


@register.simple_tag(takes_context=True)
def star(context: template.Context, event: EventView) -> str:
    if event.undone:
        return ""
    return format_html(
        '<button type="button" class="star no-print" aria-label="Star this moment" '
        'aria-pressed="{}" hx-post="{}" hx-vals="{}" hx-swap="none"></button>',
        json.dumps(event.starred),
        command_url(context, "star"),
        json.dumps({"sequence": event.sequence, "starred": not event.starred}),
    )


@register.simple_tag(takes_context=True)
def take_back(context: template.Context, event: EventView) -> str:
    """At the table it acts at once, or comes back as a dialog if more would go with it."""
    if not event.can_take_back:
        return ""
    url, query = command_url(context, "take_back"), f"?sequence={event.sequence}"
    if context.get("linked"):  # In the history, where neither the sheets nor Redo are in sight.
        sends = format_html('hx-get="{}{}"', url, query)
    else:
        values = json.dumps({"sequence": event.sequence, "dialog": query})
        sends = format_html('hx-post="{}" hx-vals="{}"', url, values)
    return format_html(
        '<button type="button" class="take-back no-print" aria-label="Take this back" '
        'title="Take this back" {} hx-target="#dialog"></button>',
        sends,
    )


@register.filter
def example_dice(count: int) -> str:
    return " ".join(["6", "17", "11", "3", "14"][:count])
