"""The Lantern Road's talk, what lies on its Director's desk, and its threads and clocks."""

from campaigns.demo.troupe import Troupe
from campaigns.models import Clock, DeskItem, Handout, PreparedScene, Scene, Seat, Thread

_DUSK = """The lamps of Wick are lit all at once, by nobody. A hundred stalls unfold like paper \
flowers, and somewhere a clock strikes **thirteen**."""
_BRIDGE = """The goblins want the ring, and not a fight. They run when two are down.

> [!tip] If the company pays
> The box takes any coin, and the voice under the bridge says thank you."""
_TROLL = """The planks rise under your feet, one after another, like a sleeper's ribs."""
_BRIDGE_CLUES = """The goblins' knives are new, and all from one shop
There is candle wax on the toll box, still soft"""
_POCKETS = """\
| d6 | In a goblin's pocket |
| --- | --- |
| 1–3 | 2d4 candle ends |
| 4–5 | A drawing of the ring, and a good one |
| 6 | A ticket for the Harrow Playhouse's closing night |"""
_INN = """[[Madam Tallow]] is buying every lantern on the road from [[Wick]]. She wants **the \
ring**, and will offer a bed for it."""
_PORCH = """Forty lanterns hang along the porch. One is lit, and the door opens before you knock."""
_INN_CLUES = """The oil smells of the sea
Her shadow points the wrong way
The toll box bears her mark"""
_GOSSIP = """The last guests left without their boots
The cellar has been locked for 1d6 winters
Nobody has seen her light a candle"""

TALLOW = {
    "role": "Keeps the Last Lamp, and buys lanterns",
    "want": "The ring that [[Cass]] carries.",
    "voice": "Warm and unhurried. Calls everyone *dear*.",
    "hidden_truth": "She made the ghost light, and it is coming home to her.",
}
PEDLAR = {
    "role": "Sells what other people have lost",
    "want": "To be rid of the ring by morning.",
    "voice": "A whisper, whatever the noise.",
    "hidden_truth": "He stole it from the Last Lamp.",
}


def at_the_market(troupe: Troupe, scene: Scene, players: dict[str, Seat]) -> None:
    troupe.direct("add_passage", scene=scene, text=_DUSK)
    troupe.direct("read_aloud", item=troupe.latest(DeskItem))
    troupe.say("Pedlar", "A ring like this should not sleep out of doors. Nor should you.")
    troupe.say("Cass", "/me holds it to her ear, and frowns.")
    troupe.do(players["Bryn"], "say", text="/ooc Back in two minutes, the kettle is on.")
    troupe.direct("add_clues", scene=scene, text="The pedlar never once looks at the ring.")
    troupe.direct("reveal_clue", item=troupe.latest(DeskItem), member=troupe.member("Bryn"))
    troupe.say("Cass", "If it is cursed, I will bring it back and tell you so. **In person.**")
    troupe.do(
        players["Cass"],
        "keep_thread",
        sequence=troupe.state.campaign.sequence,
        text="Come back and tell him if the ring is cursed",
        kind=Thread.Kind.PROMISE,
        owing=troupe.member("Cass"),
        owed=troupe.member("Pedlar"),
    )
    question = "Who is buying up the road's lanterns?"
    troupe.direct("keep_thread", text=question, kind=Thread.Kind.QUESTION)
    thread = troupe.latest(Thread)
    troupe.direct(
        "add_clock", title="The lamps go out", segments=6, filled=2, thread=thread, on_stage="on"
    )
    troupe.direct("tick_clock", clock=troupe.latest(Clock))
    troupe.direct("add_clock", title="The bailiffs catch up", segments=4, filled=1)


def at_the_bridge(troupe: Troupe, scene: Scene) -> None:
    troupe.direct("add_own_text", scene=scene, text=_BRIDGE)
    troupe.direct("add_passage", scene=scene, text=_TROLL)
    troupe.direct("add_clues", scene=scene, text=_BRIDGE_CLUES)
    watching = "Notice who is watching"
    troupe.direct("prepare_roll", scene=scene, talent="focus", challenge="adept", text=watching)
    troupe.direct("pick_handouts", scene=scene, handouts=troupe.latest(Handout))
    troupe.direct("add_desk_table", scene=scene, name="A goblin's pocket", text=_POCKETS)


def at_the_inn(troupe: Troupe, scene: PreparedScene) -> None:
    troupe.direct("add_own_text", prepared=scene, text=_INN)
    troupe.direct("add_passage", prepared=scene, text=_PORCH)
    troupe.direct("add_clues", prepared=scene, text=_INN_CLUES)
    bed = "Get a bed without giving up the ring"
    troupe.direct("prepare_roll", prepared=scene, talent="charm", challenge="master", text=bed)
    troupe.direct("add_desk_table", prepared=scene, name="Taproom gossip", text=_GOSSIP)
