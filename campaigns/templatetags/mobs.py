"""Folding many of a kind into one row."""

from collections import Counter
from typing import Any

from django import template
from django.utils.html import format_html

from campaigns.engine.mobs import Mob, mobs
from campaigns.engine.names import brief

register = template.Library()
register.filter(mobs)


@register.simple_block_tag
def folded(content: str, mob: Mob[Any], *place: object, note: str = "", side: str = "") -> str:
    """Its members are MemberViews, or each has one as `member`. `place` makes its id unique."""
    if not mob.kind:
        return content
    views = [getattr(each, "member", each) for each in mob.members]
    tally = Counter(view.health.label for view in views if not view.unhurt)
    tally += Counter("Hidden" for view in views if view.hidden)
    notes = filter(None, [note, *(f"{many} {word}" for word, many in tally.items())])
    return format_html(
        '<details id="mob-{}" class="mob{}"><summary><b>{} ×{}</b><span class="dim">{}</span>'
        '</summary><div class="mob-members">{}</div></details>',
        "-".join(map(str, (mob.key, *place))),
        f" side-{side}" if side else "",
        brief(mob.kind),
        len(views),
        "".join(f" · {each}" for each in notes),
        content,
    )
