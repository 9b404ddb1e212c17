"""The Lantern Road: three game sessions of Proscenium, and a fourth left in mid-fight."""

from typing import Any

from campaigns.demo import lantern_journal, lantern_story, maps, relations, scene_places
from campaigns.demo import lantern_road_so_far as so_far
from campaigns.demo.troupe import Troupe, evening
from campaigns.models import Seat
from campaigns.models.d20 import Complication, Fight
from characters.equipment.tweaks.drafts import TweakFacts
from characters.in_play.d20.board import Board
from characters.in_play.d20.state import sheet_of
from rules.models.d20 import Equipment, NpcTemplate, Skill, Species, TweakIdea
from rules.rulesets import RulesetKey

_LEADS = {
    "Ash": ("Ana", "he/him", "Human", ["Parry", "Riposte", "Fight Captain"], ["Sword", "Shield"]),
    "Bryn": (
        "Ben",
        "they/them",
        "Marionette",
        ["Find the Mark", "Read the Boards", "Eye in the Gallery"],
        ["Bow", "Knife"],
    ),
    "Cass": (
        "Cy",
        "she/her",
        "Human",
        ["Mend", "Work the Room", "Rousing Speech", "Flash Pot"],
        ["Swagger Stick", "Bandages"],
    ),
}
_FACES: dict[str, dict[str, Any]] = {
    "Ash": {"emblem": "swordman", "colour": "ember"},
    "Bryn": {"colour": "jade"},
    "Cass": {"emblem": "woman-elf-face", "colour": "plum"},
}
_LOOKS = {
    "Ash": "A stage swordsman's coat, patched wherever the fights turned real.",
    "Bryn": "Limewood, brass joints, and the stubs of strings that they cut themselves.",
    "Cass": "Three scarves, two accents, and a medicine bag that used to hold make-up.",
}


def play() -> Troupe:
    troupe = Troupe("The Lantern Road", RulesetKey.D20)
    players = {lead: troupe.seat(player) for lead, (player, *_) in _LEADS.items()}
    for lead, seat in players.items():
        _build(troupe, seat, lead)
    with troupe.past_session("Closing Night", weeks_ago=3, recap=so_far.CLOSING_NIGHT):
        so_far.closing_night(troupe, players)
    with troupe.past_session("Stand and Deliver", weeks_ago=2, recap=so_far.THE_MOOR):
        so_far.the_moor(troupe, players)
    with troupe.past_session("A Ring That Hums", weeks_ago=1, recap=so_far.THE_MARKET):
        _night_market(troupe, players)
    troupe.direct("plan_session", when=evening(1))
    _prepare_ambush(troupe)
    lantern_journal.prepare(troupe)
    lantern_journal.write(troupe, players)
    maps.lantern_road(troupe)
    _toll_bridge(troupe)
    relations.on_the_lantern_road(troupe, players)
    scene_places.set_scenes(troupe, scene_places.LANTERN_ROAD)
    _ambush(troupe, players)
    return troupe


def _build(troupe: Troupe, seat: Seat, name: str) -> None:
    _, pronouns, species, skills, items = _LEADS[name]
    troupe.do(seat, "begin_lead")
    member = troupe.state.members[-1]
    troupe.do(seat, "choose_species", member=member, species=troupe.entry(Species, species))
    for skill in skills:
        troupe.do(seat, "unlock", member=member, skill=troupe.entry(Skill, skill))
    for item in items:
        troupe.do(seat, "pack_item", member=member, equipment=troupe.entry(Equipment, item))
    troupe.do(seat, "set_portrait", member=member, **_FACES[name])
    troupe.do(seat, "finish_lead", member=member, name=name, pronouns=pronouns, look=_LOOKS[name])


def _prepare_ambush(troupe: Troupe) -> None:
    troupe.direct("prepare_encounter", name="Goblins under the bridge")
    (fight,) = troupe.state.rows(Fight)
    goblin, troll = (troupe.entry(NpcTemplate, name) for name in ("Goblin", "Toll Troll"))
    troupe.direct("reinforce", fight=fight, template=goblin, count=4)
    troupe.direct("reinforce", fight=fight, template=troll, hidden="on")
    troupe.direct("reorder_party", party=Board(troupe.state, fight).parties[0], later="on")


def _night_market(troupe: Troupe, players: dict[str, Seat]) -> None:
    ash, bryn, cass = map(troupe.member, players)
    troupe.direct(
        "start_scene",
        title="The Night Market at Wick",
        description="Every stall has its own lantern, and no two agree on the time.",
        cast=[ash, bryn, cass],
    )
    (scene,) = troupe.state.scenes
    troupe.direct("award_scales", members=[ash, cass], scales=1)
    troupe.direct("add_npc", name="Pedlar", scene=scene, **lantern_story.PEDLAR)
    lantern_story.at_the_market(troupe, scene, players)
    pedlar, ring = troupe.member("Pedlar"), troupe.entry(Equipment, "Ring of Second Chances")
    troupe.direct("contest", first=cass, second=pedlar, talent="charm", reason="The ring's price")
    haggle = troupe.card("contest")
    troupe.do(players["Cass"], "roll_contest", (13, 4, 13, 16, 9, 7), card=haggle, member=cass)
    troupe.direct("offer_trade", member=pedlar, other=cass, equipment=ring, takes_scales=1)
    troupe.do(players["Cass"], "agree_trade", card=troupe.card("trade"))
    troupe.say("Bryn", "If the ring hums again, I am not carrying it.")
    _temper_the_sword(troupe, players["Ash"])


def _temper_the_sword(troupe: Troupe, seat: Seat) -> None:
    ash, (scene,) = troupe.member("Ash"), troupe.state.scenes
    troupe.direct("add_npc", template=troupe.entry(NpcTemplate, "Village Smith"), scene=scene)
    troupe.do(
        seat,
        "propose_tweak",
        member=ash,
        item=sheet_of(troupe.state, ash).inventory[0].item,
        crafter=troupe.member("Village Smith"),
        idea=troupe.entry(TweakIdea, "Silent but Brittle"),
        scales=1,
    )
    card = troupe.card("tweak")
    troupe.direct("agree_tweak", card=card, version=TweakFacts.on(card).version)


def _toll_bridge(troupe: Troupe) -> None:
    troupe.direct(
        "start_scene",
        title="Ambush at the Toll Bridge",
        weather="rain",
        description="Rain, three lamps, and a bridge that has seen better centuries.",
        cast=troupe.state.leads,
        overrule="on",  # The Toll Troll is still hidden.
    )
    lantern_story.at_the_bridge(troupe, troupe.state.scenes[0])


def _ambush(troupe: Troupe, players: dict[str, Seat]) -> None:
    """Last, so that Undo on the demo's table takes back a move."""
    ash, bryn, cass = map(troupe.member, players)
    troupe.do(
        players["Cass"], "reach_for_prop", member=cass, name="Rope", origin="From the fly tower"
    )
    slip = "Slip past the toll"
    troupe.direct(
        "call_roll", members=bryn, talent="cunning", challenge="master", reason=slip, twist="on"
    )
    troupe.do(players["Bryn"], "roll", (9,), card=troupe.card("talent"), twist="on")
    complication = troupe.state.rows(Complication)[0]
    plank = "A plank snaps, and everything under the bridge looks up."
    troupe.direct("settle_complication", complication=complication, description=plank)
    troupe.direct("fate", rolls=(7,), question="Does the troll sleep through it?", secret="on")
    fight, scene = troupe.state.rows(Fight)[0], troupe.state.scenes[0]
    troupe.direct("start_encounter", fight=fight, scene=scene)
    goblins = [troupe.member(f"Goblin {number}") for number in (1, 2, 3, 4)]
    troupe.direct("attack", rolls=(14, 12), members=goblins[:2], target=ash, close_in="on")
    troupe.do(players["Ash"], "cue", card=troupe.card("cue"), offer=0)
    troupe.direct("attack", rolls=(9, 17), members=goblins[2:], target=bryn, close_in="on")
    troupe.direct("end_turn", fight=fight, turn=1)
    troupe.do(players["Bryn"], "move", member=bryn, away=goblins[2])
    troupe.do(players["Bryn"], "attack", (3, 8, 10), members=bryn, target=goblins[2])
