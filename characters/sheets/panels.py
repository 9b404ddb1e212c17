"""The parts that every Character's page has. Each is None for a viewer who may not see it."""

from dataclasses import dataclass

from campaigns.engine.projection.cast import MemberView, member_view, visible_member
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState


@dataclass(frozen=True)
class SheetHead:
    member: MemberView
    pronouns: str
    caption: str
    perished: bool
    can_act: bool
    directing: bool


@panel("characters/sheets/panels/sheet.html", "sheet")
def _head(state: TableState, viewer: Viewer, subject: int) -> SheetHead | None:
    member = visible_member(state, viewer, subject)
    if member is None:
        return None
    known = viewer.sees_numbers(member) and viewer.sees_face(member)
    return SheetHead(
        member=member_view(state, viewer, member),
        pronouns=member.character.pronouns if known else "",
        caption=state.ruleset.caption(state, member) if known else "",
        perished=member.character.perished,
        can_act=viewer.acts_for(member),
        directing=viewer.is_director,
    )


@dataclass(frozen=True)
class LookAndStory:
    look: str
    story: str
    markdown: bool
    member_id: int = 0
    directing: bool = False


@panel("characters/sheets/panels/sheet_tale.html", "sheet")
def look_and_story(state: TableState, viewer: Viewer, subject: int) -> LookAndStory | None:
    """An NPC's story is the Director's, even once its numbers are open."""
    member = visible_member(state, viewer, subject)
    if member is None or not viewer.sees_face(member):
        return None
    character = member.character
    if member.is_lead:
        return LookAndStory(character.look, character.story, markdown=False)
    story = character.story if viewer.is_director else ""
    return LookAndStory(viewer.reads(character.look), story, True, member.pk, viewer.is_director)
