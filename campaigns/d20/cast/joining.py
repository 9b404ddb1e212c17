"""Bringing NPCs into the cast, from a template or from nothing but a name."""

from typing import Any

from campaigns.engine.runner.fields import given
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember, Scene
from campaigns.scenes.cast.joining import enter
from campaigns.scenes.cast.numbering import newcomers
from characters.builder.d20.leads import enlist
from characters.derived.d20.outfitting import wield_sensibly
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item, Unlock
from rules.models.d20 import NpcTemplate


def add_npcs(
    play: Play,
    *,
    template: NpcTemplate | None = None,
    name: str = "",
    count: int = 1,
    scene: Scene | None = None,
    alias: str = "",
    hidden: bool = False,
    in_the_wings: bool = False,
    company: list[CastMember] | None = None,
    **character: Any,
) -> list[CastMember]:
    """Copies of the template, named after it unless `name` is given. `character` overrides it."""
    stem = name or (template.name if template else "NPC")
    values = (_numbers(template) if template else {}) | given(character)
    unseen = hidden or in_the_wings
    named = newcomers(play.state, stem, alias, count, scene, hidden=unseen, company=company)
    members = [
        enlist(play, {**values, "name": true_name}, in_the_wings=in_the_wings, **cast)
        for true_name, cast in named
    ]
    if template:
        for member in members:
            _equip(play, member, template)
    enter(play, members, scene)
    return members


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
