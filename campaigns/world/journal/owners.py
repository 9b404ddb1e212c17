"""Making a page a Character's own. No Event tells of it, as none does of any edit to a page."""

from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden, Refusal, Stale
from campaigns.models import CastMember, Note
from campaigns.models.journal import Audience, Topic
from campaigns.scenes.cast.joining import when_page_steps_on
from campaigns.world.journal.directory import Directory


def give_page(names: Directory, note: Note, member_id: int | None) -> None:
    """With no id, the page stands alone again."""
    if not names.viewer.is_director:
        raise Forbidden(f"Only a {names.state.ruleset.director} says whose page it is.")
    if note.audience == Audience.PRIVATE:
        raise Refusal("A page that only you can read cannot be a Character's. Change its readers.")
    if member_id:
        _make_room(names, note, member_id)
    note.member_id = member_id
    note.save(update_fields=["member"])


def _make_room(names: Directory, note: Note, member_id: int) -> None:
    if not (member := names.state.find(CastMember, member_id)):
        raise Stale("That Character has left the cast.")
    others = Note.objects.filter(member=member).exclude(pk=note.pk)
    if others.filter(binned=False).exists():
        raise Stale(f"{names.name(member)} has a page already. Add to that one.")
    others.update(member=None)


def may_step_on(names: Directory, note: Note) -> bool:
    is_free = names.one(note) is note and not note.binned and note.audience != Audience.PRIVATE
    return names.viewer.is_director and is_free and note.topic == Topic.PERSON


@when_page_steps_on
def _step_on(play: Play, page_id: int, member: CastMember, as_pictured: bool) -> None:
    """Undo archives the Character, which leaves the page standing alone as it was."""
    names = Directory(play.state, play.viewer)
    note = names.note(page_id)
    if note is None or not may_step_on(names, note):
        raise Stale("That page is already a Character's, or is no longer there.")
    give_page(names, note, member.pk)
    if as_pictured and note.picture:
        play.update(member.character, portrait=note.picture)
