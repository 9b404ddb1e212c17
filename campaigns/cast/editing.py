"""Writing an edit to a Character, and telling the table no more of it than it may know."""

from collections.abc import Collection
from typing import Any

from campaigns.cast import sight
from campaigns.log.lines import Line
from campaigns.models import CastMember
from campaigns.runner.forms import EditForm
from campaigns.runner.play import Play

CAST_FIELDS = ("seat", "alias", "opened")
PROSE = ("look", "story")
# The history finds a change of name by these words, in stored lines too.
NOW_KNOWN_AS = "is now known as"


def edit_member(
    play: Play,
    member: CastMember,
    edits: dict[str, Any],
    form: type[EditForm],
    written: Collection[str] = (),
) -> None:
    """`written` names the edits that the ruleset has already put in its own rows."""
    if not edits:
        return
    known_as = member.shown_name
    if edits.get("hidden"):
        sight.hide(play, [member])
    play.update(member, **{name: edits[name] for name in edits if name in CAST_FIELDS})
    elsewhere = ("hidden", *CAST_FIELDS, *written)
    play.update(member.character, **{k: edits[k] for k in edits if k not in elsewhere})
    changes = form.describe(edits | dict.fromkeys(edits.keys() & PROSE, "rewritten"))
    if member.is_lead:
        play.log(Line(known_as, "is edited", details=changes), about=[member])
        return
    sight.note_typed(play, member, edits.get("name", ""), edits.get("alias", ""))
    if edits.get("hidden") is False:
        sight.show(play, [member])
        play.log(Line(member.shown_name, "appears"), about=[member])
    elif known_as != member.shown_name:
        if not member.hidden:
            sight.name_anew(play, [member])
        play.log(Line(known_as, f"{NOW_KNOWN_AS} {member.shown_name}"), about=[member])
    if edits.get("opened"):
        play.log(Line(member.shown_name, "has a sheet that everyone may read"), about=[member])
    play.log(Line(member.character.name, "is edited", asides=changes), about=[member], secret=True)
