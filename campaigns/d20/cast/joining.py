"""Making an NPC, from a template or from nothing but a name."""

from typing import Any

from campaigns.engine.runner.fields import given
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from characters.builder.d20.leads import enlist
from characters.derived.d20.outfitting import wield_sensibly
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item, Unlock
from rules.models.d20 import NpcTemplate


def new_npc(
    play: Play, template: NpcTemplate | None, values: dict[str, Any], **cast: Any
) -> CastMember:
    member = enlist(play, (_numbers(template) if template else {}) | given(values), **cast)
    if template:
        _equip(play, member, template)
    return member


def _numbers(template: NpcTemplate) -> dict[str, Any]:
    return {
        "base_hp": template.hp,
        "base_sp": template.sp,
        "base_ep": template.ep,
        "base_defense": template.defense,
        **{talent.value: level.value for talent, level in template.prowess.items()},
    }


def _equip(play: Play, member: CastMember, template: NpcTemplate) -> None:
    for skill in template.skills.all():
        play.create(Unlock(character=member.character, skill_id=skill.pk))
    for equipment in template.equipment.all():
        play.create(Item(character=member.character, equipment_id=equipment.pk))
    wield_sensibly(play, sheet_of(play.state, member))
