"""Whom the Players met. Someone who comes back in disguise is, to them, someone new."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Q

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.names import stem
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.runner.play import when_played
from campaigns.engine.runner.recorder import Recorder
from campaigns.history.chapters import Chapter
from campaigns.history.reading import STANDING, read, tagged
from campaigns.models import Appearance, Campaign, CastMember, Meeting


@when_played
def _note_meetings(action: Recorder, public: Sequence[Line]) -> None:
    state = action.state
    for member in state.among(CastMember, set(_entering_or_unveiled(action))):
        if not (member.hidden or member.is_lead) and state.scene_of(member):
            name, sequence = stem(member.shown_name), state.campaign.sequence + 1
            action.create(
                Meeting(campaign=state.campaign, member=member, name=name, sequence=sequence)
            )


def _entering_or_unveiled(action: Recorder) -> Iterator[int]:
    for change in action.changes:
        model, after = change["model"], change["after"]
        if model == CastMember._meta.label_lower and after.keys() & {"hidden", "alias"}:
            yield change["pk"]
        elif model == Appearance._meta.label_lower and after.get("archived") is False:
            appearance = action.state.find(Appearance, change["pk"])
            yield from [appearance.member_id] if appearance else ()


def first_met(campaign: Campaign, chapter: Chapter) -> list[str]:
    """The names of the NPCs whom Players first saw in this chapter, in order."""
    meetings = Meeting.objects.filter(campaign=campaign)
    now = meetings.filter(chapter.span)
    before = meetings.filter(sequence__lt=chapter.first, member__in=now.values("member"))
    known = set(before.values_list("member", "name"))
    newcomers = defaultdict(set)
    for member, name in now.order_by("pk").values_list("member", "name"):
        if (member, name) not in known:
            newcomers[name].add(member)
    return [
        name
        for name, members in newcomers.items()
        if not all(_was_known(campaign, chapter, member, name) for member in members)
    ]


def _was_known(campaign: Campaign, chapter: Chapter, member: int, name: str) -> bool:
    """Whether they took the name in plain sight, or acted under it in an earlier chapter.

    The second covers campaigns that began before meetings were stored.
    """
    where = STANDING & Q(sequence__lte=chapter.last) & tagged([member])
    for event in read(campaign.pk, AUDIENCE, where, search=name):
        for line in event.lines:
            if line.kind is LineKind.RENAME:
                took_it = stem(line.who) != name and name in map(stem, line.names)
                known = line.about if took_it else ()
            else:
                acted = event.sequence < chapter.first and not line.chore
                known = line.about[:1] if acted and stem(line.who) == name else ()
            if member in known:
                return True
    return False
