"""Adding NPCs to the cast."""

from typing import Any

from campaigns.engine.lines import Line
from campaigns.engine.projection.faces import from_template
from campaigns.engine.registry import Hook
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember, Persona, Scene
from campaigns.scenes.cast.casting import bring_on
from campaigns.scenes.cast.numbering import newcomers, renumber_secret_names
from campaigns.scenes.personas.rows import of_kind, shared_by
from rules.models import Entry

MOST_AT_ONCE = 50

# Called with the id of the page that a new NPC was made from, and whether to take its picture.
when_page_steps_on: Hook[[Play, int, CastMember, bool], None] = Hook()


def add_npcs(
    play: Play,
    *,
    template: Entry | None = None,
    name: str = "",
    count: int | None = None,
    scene: Scene | None = None,
    alias: str = "",
    hidden: bool = False,
    in_the_wings: bool = False,
    company: list[CastMember] | None = None,
    persona: dict[str, str] | None = None,
    page: int | None = None,
    as_pictured: bool = False,
    **values: Any,
) -> list[CastMember]:
    """Copies of the template, named after it unless `name` is given. `values` override it.

    With no `persona` of their own, they take that of the mob which they join.
    """
    stem = name or (template.name if template else "NPC")
    unseen = hidden or in_the_wings
    if not (persona and any(persona.values())):
        beside = company or (play.state.cast_of(scene) if scene else [])
        persona = shared_by(play.state, of_kind(stem, beside))
    named = newcomers(play.state, stem, alias, count or 1, scene, hidden=unseen, company=company)
    if template:
        values |= from_template(play.state, template, stem)
    new_npc = play.state.ruleset.new_npc
    members = [
        new_npc(play, template, values | {"name": true_name}, in_the_wings=in_the_wings, **cast)
        for true_name, cast in named
    ]
    if any(persona.values()):
        for member in members:
            play.create(Persona(character=member.character, **persona))
    if page:
        when_page_steps_on.run(play.campaign, play, page, members[0], as_pictured)
    if scene:
        bring_on(play, scene, members)
    renumber_secret_names(play, [member for member in members if not member.hidden])
    play.log(_entrance(members, on_stage=bool(scene)), about=members)
    return members


def _entrance(members: list[CastMember], *, on_stage: bool) -> Line:
    first, last = members[0].shown_name, members[-1].shown_name
    if len(members) == 1:
        return Line(first, "enters" if on_stage else "joins the cast", chore=not on_stage)
    who = f"{first} {'and' if len(members) == 2 else 'to'} {last}"
    return Line(who, "enter" if on_stage else "join the cast", chore=not on_stage)
