"""Small pieces of a Proscenium table's look."""

import json

from django import template
from django.utils.html import format_html

from campaigns.d20.cast.standing import Turn
from campaigns.d20.rolls.modifiers import TickView
from characters.derived.d20.sheet import Stat
from rules.resolvers.d20.ground import ACTIONS_A_TURN
from rules.resolvers.wording import counted

register = template.Library()

MOST_PIPS = 8


@register.simple_tag
def tick_values(card: int, tick: TickView) -> str:
    return json.dumps(
        {"card": card, "member": tick.member, "box": tick.key, "applies": not tick.ticked}
    )


@register.filter
def pips(stat: Stat) -> str:
    figures = f"{stat.left}/{stat.maximum}"
    if not 0 < stat.maximum <= MOST_PIPS:
        return figures
    drawn = "●" * stat.left + "○" * (stat.maximum - stat.left)
    return format_html('<span role="img" aria-label="{}">{}</span>', figures, drawn)


@register.filter
def action_pips(turn: Turn) -> str:
    drawn = "◆" * turn.actions + "◇" * (ACTIONS_A_TURN - turn.actions)
    words = f"{counted(turn.actions, 'Action')} left"
    return format_html('<span role="img" aria-label="{}">{}</span>', words, drawn)
