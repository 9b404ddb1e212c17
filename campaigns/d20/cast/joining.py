"""Bringing NPCs into the cast, from a template or from nothing but a name."""

from typing import Any

from campaigns.cast.joining import enter, given
from campaigns.cast.numbering import newcomers
from campaigns.d20.state import sheet_of
from campaigns.models import CastMember, Scene
from campaigns.runner.play import Play
from characters.d20.outfitting import wield_sensibly
from characters.models import Character, Item, Unlock
from rules.models import NpcTemplate


def enlist(play: Play, character: dict[str, Any], **cast: Any) -> CastMember:
    made = play.create(Character(**{"base_xp": play.campaign.starting_xp, **given(character)}))
    return play.create(CastMember(campaign=play.campaign, character=made, **cast))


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
