"""The Evening Post's talk, what lies on its GM's desk, and its threads and clocks."""

from campaigns.demo.troupe import Troupe
from campaigns.models import Clock, DeskItem, Handout, PreparedScene, Scene, Seat, Thread

_EBB = "The sea has left its boats lying on their sides, all pointing the way that it went."
_SLUICE = "The keeper has had no letter in forty years. **Hand him one, and he stops to read it.**"
_SLUICE_CLUES = """The winch has been greased this week
A dry footprint leads towards the last house"""
_FLOTSAM = """\
| d12 | On the mud |
| --- | --- |
| 1–6 | 1d4 crabs, in a hurry |
| 7–10 | An oar, with a name scratched off |
| 11–12 | A letter that fell from an earlier post |"""
_HOUSE = "The occupant wrote every letter in [[The extra sack]], and has been waiting for a reply."
_DOOR = "The light in the window moves to the door, and waits there."
_HOUSE_CLUES = "The nails in the letter box are wet\nThe doormat faces inwards"


def on_the_slipway(troupe: Troupe, scene: Scene, lead: str, seat: Seat) -> None:
    troupe.direct("add_passage", scene=scene, text=_EBB)
    troupe.direct("read_aloud", item=troupe.latest(DeskItem))
    troupe.direct(
        "add_npc",
        name="Postmaster",
        scene=scene,
        role="Will not keep the extra sack overnight",
        want="To lock up and go home.",
        voice="Counts on his fingers as he talks.",
        hidden_truth="He was meant to deliver it himself, forty years ago.",
    )
    troupe.say("Postmaster", "It came with the others. I did not *see* it come.")
    troupe.say(lead, "/me shoulders the sack. It is lighter than it looks.")
    troupe.say(lead, "It will be there before the tide. You have my word.")
    troupe.do(
        seat,
        "keep_thread",
        sequence=troupe.state.campaign.sequence,
        text="Deliver the extra sack before the tide",
        kind=Thread.Kind.PROMISE,
        owing="party",
        owed=troupe.member("Postmaster"),
    )
    thread = troupe.latest(Thread)
    troupe.direct("add_clock", title="High water", segments=4, thread=thread, on_stage="on")
    troupe.direct("tick_clock", clock=troupe.latest(Clock))


def at_the_sluice(troupe: Troupe, scene: Scene) -> None:
    troupe.direct("add_own_text", scene=scene, text=_SLUICE)
    troupe.direct("add_clues", scene=scene, text=_SLUICE_CLUES)
    troupe.direct("prepare_roll", scene=scene, target=9, text="Open the gate quietly")
    troupe.direct("add_desk_table", scene=scene, name="Flotsam", text=_FLOTSAM)


def at_the_last_address(troupe: Troupe, scene: PreparedScene) -> None:
    troupe.direct("add_own_text", prepared=scene, text=_HOUSE)
    troupe.direct("add_passage", prepared=scene, text=_DOOR)
    troupe.direct("add_clues", prepared=scene, text=_HOUSE_CLUES)
    troupe.direct("pick_handouts", prepared=scene, handouts=troupe.latest(Handout))
