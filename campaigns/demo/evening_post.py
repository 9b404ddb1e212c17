"""The Evening Post: an evening of Three Phases, left in mid-Battle on the Players' turn."""

from campaigns.demo import evening_story, maps, relations, scene_places
from campaigns.demo.troupe import Troupe
from campaigns.models import PreparedScene, Seat
from campaigns.models.d12 import Consequence, Zone
from campaigns.world.journal.writing import NoteDraft, add_note
from rules.models.d12 import D12Skill, Npc, ReadyMadeCharacter, Tactic
from rules.rulesets import RulesetKey

INES, ORU, PELL = "Ines Marram", "Oru Tern", "Pell Cockle"
_PLAYERS = {INES: "Ana", ORU: "Ben", PELL: "Cy"}
_OGRE = """---
aliases: The Keeper
tags: marsh
keeps: the old sluice
---
He was hired to open the gate at every tide, and nobody has told him that the mill is gone.

> [!secret]
> He cannot read, and has kept one letter for forty years in the hope that someone will stop."""
_POST = """---
tags: marsh
rule: every letter is delivered, in the end
---
Three carriers, one boat and a postmaster who has never been seen to leave his stool."""
_ROAD = f"""---
tags: marsh
---
Dry for four hours, says [[{ORU}]], and the last of them wet.

The only crossing is the old sluice, where the [[Sluice Ogre]] sleeps."""
_SACK = "Every letter in it is to one house at the end of [[The tide road]], and in one hand."


def play() -> Troupe:
    troupe = Troupe("The Evening Post", RulesetKey.D12)
    players = {name: troupe.seat(player) for name, player in _PLAYERS.items()}
    for name, seat in players.items():
        troupe.do(seat, "begin_lead", ready_made=troupe.entry(ReadyMadeCharacter, name))
    troupe.do(players[PELL], "set_portrait", member=troupe.member(PELL), colour="sky")
    _prepare(troupe)
    maps.evening_post(troupe)
    _the_slipway(troupe, players)
    _the_sluice(troupe, players)
    _the_keeper_wakes(troupe)
    add_note(seat=players[ORU], draft=NoteDraft("The tide road", "place", "shared", _ROAD))
    add_note(seat=troupe.director, draft=NoteDraft("The extra sack", "plot", "directors", _SACK))
    add_note(seat=troupe.director, draft=NoteDraft("The Marsh Post", "faction", "shared", _POST))
    ogre = NoteDraft("Sluice Ogre", "person", "shared", _OGRE)
    add_note(seat=troupe.director, draft=ogre, member_id=troupe.member("Sluice Ogre").pk)
    relations.with_the_evening_post(troupe, players)
    scene_places.set_scenes(troupe, scene_places.EVENING_POST)
    _the_first_moves(troupe, players)
    return troupe


def _prepare(troupe: Troupe) -> None:
    described = "One window is lit, and the letter box has been nailed shut from the inside."
    troupe.direct(
        "prepare_scene",
        title="The Last Address",
        description=described,
        drawing="street",
        light="night",
        weather="fog",
    )
    label = "*To the occupant, before the tide turns.*\n\nPostage was paid forty years ago."
    troupe.direct("add_handout", title="The label on the sack", text=label)
    evening_story.at_the_last_address(troupe, troupe.latest(PreparedScene))


def _try(
    troupe: Troupe, seat: Seat, narration: str, rolls: tuple[int, ...] = (), skill: str = ""
) -> None:
    help = troupe.entry(D12Skill, skill).key if skill else ""
    card = troupe.card("task")
    troupe.do(seat, "try_task", rolls=rolls, card=card, help=help, narration=narration)


def _the_slipway(troupe: Troupe, players: dict[str, Seat]) -> None:
    troupe.direct(
        "start_scene",
        title="The Slipway",
        drawing="shore",
        light="dawn",
        description="The sea has gone out, and the postmaster has one sack too many.",
        cast=troupe.state.leads,
    )
    evening_story.on_the_slipway(troupe, troupe.state.scenes[0], INES, players[INES])
    troupe.direct("call_task", members=troupe.member(ORU), reason="Judge how long the road is dry")
    _try(troupe, players[ORU], "Four hours, and the last of them wet.", skill="Tide Reckoning")
    troupe.direct("call_task", members=troupe.member(PELL), reason="Talk up the fee")
    _try(troupe, players[PELL], "I mention my sick aunt. Both of them.", rolls=(5,))


def _the_sluice(troupe: Troupe, players: dict[str, Seat]) -> None:
    troupe.direct(
        "start_scene",
        title="The Old Sluice",
        drawing="marsh",
        description="The only way across is over the gate, and something large is asleep on it.",
        cast=troupe.state.leads,
    )
    (scene,) = troupe.state.scenes
    evening_story.at_the_sluice(troupe, scene)
    threats = "The mail is swept away\nThe keeper wakes\nThe tide cuts off the road home"
    troupe.direct("begin_tension", scene=scene, consequences=threats, target=9)
    mail, keeper, _ = troupe.state.rows(Consequence)
    troupe.direct("call_task", members=troupe.member(ORU), target=9, reason="Rope the sack across")
    _try(troupe, players[ORU], "A bowline round the winch.", rolls=(4, 10), skill="Rigger")
    troupe.direct("settle_consequence", consequence=mail, outcome="averted")
    troupe.direct("call_task", members=troupe.member(INES), target=9, reason="Step over his feet")
    _try(troupe, players[INES], "Boots in my teeth.", rolls=(3,))
    troupe.direct("settle_consequence", consequence=keeper, outcome="suffered")


def _the_keeper_wakes(troupe: Troupe) -> None:
    (scene,) = troupe.state.scenes
    troupe.direct("start_battle", scene=scene, zones="Mudflat, Sluice Gate, Winch House")
    _, gate, winch_house = troupe.state.rows(Zone)
    troupe.direct("muster", zone=gate, template=troupe.entry(Npc, "Strand Hound"), count=2)
    troupe.direct("muster", zone=winch_house, template=troupe.entry(Npc, "Sluice Ogre"))


def _the_first_moves(troupe: Troupe, players: dict[str, Seat]) -> None:
    """Last, so that Undo on the demo's table takes back a move."""
    _, gate, _ = troupe.state.rows(Zone)
    ines, ogre, ana = troupe.member(INES), troupe.member("Sluice Ogre"), players[INES]
    troupe.do(ana, "roll_chance", rolls=(3, 4), member=ines)
    troupe.do(ana, "move", members=ines, zone=gate)
    troupe.do(ana, "use_tactic", member=ines, tactic=troupe.entry(Tactic, "Size Up"), target=ogre)
    troupe.do(players[ORU], "roll_chance", rolls=(5, 4), member=troupe.member(ORU))
