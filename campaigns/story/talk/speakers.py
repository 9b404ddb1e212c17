"""Who a seat may speak as."""

from dataclasses import dataclass

from campaigns.engine.lines import Voice
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden
from campaigns.models import CastMember

NARRATOR, OUT_OF_CHARACTER = "narrator", "ooc"
UNSEEN = "An unseen voice"


@dataclass(frozen=True)
class Speaker:
    name: str
    voice: Voice
    member: CastMember | None = None


def as_member(member: CastMember) -> Speaker:
    name = UNSEEN if member.hidden else member.shown_name
    return Speaker(name, Voice.LEAD if member.is_lead else Voice.NPC, member)


def chosen_speaker(play: Play, choice: str) -> Speaker:
    if not choice:
        return Speaker(play.seat.name, Voice.NONE)
    if choice == OUT_OF_CHARACTER:
        return Speaker(play.seat.name, Voice.OUT_OF_CHARACTER)
    if choice == NARRATOR and play.seat.is_director:
        return Speaker("Narrator", Voice.NARRATOR)
    for member in play.state.among(CastMember, [int(choice)] if choice.isdecimal() else []):
        if play.viewer.acts_for(member):
            return as_member(member)
    raise Forbidden("You cannot speak as them. Choose another speaker.")
