"""An evening of Three Phases from a first `serve`: the GM at a desk, two Players on phones.

Each `within` is the most taps that one deed may take, counted from the table.
"""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.support.hands import copy_invite, found_campaign, join, play_ready_made, set_the_scene
from tests.support.server import PROGRAM

WRITE_THE_PACK = f"""
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
from django.contrib.auth import get_user_model
from tests.support.d12_content import evening
evening(owner=get_user_model().objects.get())
"""


def test_the_whole_evening(fresh_server, open_hand):
    gm = open_hand(fresh_server.owner_link)
    found_campaign(gm, "The Toll Tower", "Three Phases")
    bring_the_pack(fresh_server, gm)
    invite = copy_invite(gm)
    ana, ben = (open_hand(invite, phone=True) for _ in range(2))
    for player, name, character in ((ana, "Ana", "Ines"), (ben, "Ben", "Oru")):
        join(player, name)
        play_ready_made(player, character)
        gm.sees("#story", f"{character} joins the party")
    set_the_scene(gm, "The gate")
    calm(gm, ana, ben)
    tension(gm, ana, ben)
    with gm.within(12):
        make_the_map(gm)
    first_round(gm, ana, ben)
    second_round(gm, ana, ben)
    third_round(gm, ana, ben)


def bring_the_pack(server, gm):
    """The GM wrote it beforehand. Writing one has browser tests of its own."""
    shell = [*PROGRAM, "shell", "--no-imports", "-c", WRITE_THE_PACK]
    subprocess.run(shell, env=server.environment, check=True)
    gm.menu("Menu")
    gm.open("Packs", "Packs")
    gm.flip(gm.dialog.get_by_role("checkbox", checked=True))  # The starter has an Ines too.
    gm.tick("One evening")
    gm.send("Save")


def latest(hand):
    return hand.page.locator("#story .event").last


def calm(gm, ana, ben):
    ana.sees("#panel-scenes", "The gate")
    with ana.within(2):
        ana.tap("Try a Task")
        ana.type("What does Ines do?", "Yarrow, here.")
        ana.tap("Herbalist")
    gm.sees("#story", "Ines succeeds with Herbalist", "Yarrow, here.")
    expect(gm.page.locator("#story .die")).to_have_count(0)
    with ben.within(2):
        ben.tap("Try a Task")
        ben.type_dice("5")
        ben.tap("Roll 1d12")
    ben.sees("#story", "Failure")


def tension(gm, ana, ben):
    pins = ana.named("region", "Consequences")
    with gm.within(3), ben.within(2):
        gm.open("Tension", "Begin Tension")
        gm.type("What threatens them?", "The alarm is raised")
        gm.send("9 Exceptional")
        ana.sees(pins, "The alarm is raised")
        expect(pins).to_be_in_viewport()
        ben.tap("Try to avert it")
        ben.sees("#panel-cards", "55.6%")
        ben.type_dice("4 10")
        ben.tap("Climber")
        gm.sees(latest(gm), "4 10", "Success")
        expect(gm.page.locator(".die.kept").last).to_contain_text("10")
        gm.tap("Averted")
    expect(pins).to_be_hidden()


def zone(hand, name):
    return hand.page.locator(".zone", has=hand.page.get_by_role("heading", name=name, exact=True))


def roll_chance(hand, dice, total):
    expect(hand.page.locator(".chance-roll")).to_be_visible()
    hand.type_dice(dice)
    hand.tap("Roll Chance")
    hand.sees(".chance", f"{total} Chance")


def attack(hand, total):
    hand.open(f"Attack {total}", "Attacks")
    hand.send(f"Attack for {total}")


def make_the_map(gm):
    gm.open("Battle", "Battle")
    gm.type("Zones", "Yard, Bridge, Tower")
    gm.send("Start: Players first")
    for name, npc, count in (("Bridge", "Hound", "2"), ("Tower", "Ogre", "1")):
        gm.open(f"Change the Zone {name}", name)
        gm.open("Add NPCs here", f"Add NPCs to {name}")
        gm.select("From the Packs", npc)
        gm.type("How many", count)
        gm.send("Add")


def first_round(gm, ana, ben):
    with ana.within(7):
        roll_chance(ana, "3 4", 7)
        expect(ana.page.locator(".tactic.lit")).to_have_count(3)
        ana.tap("Move here: Bridge")
        expect(zone(ana, "Bridge")).to_contain_text("Ines")
        ana.sees_no("main", "Bad Knee")
        ana.open("Size Up", "Ines's Tactic")
        ana.send("Ogre")
        ben.sees("#story", "Ogre has a Weakness: Bad Knee")
        ana.sees(".chance", "5 Chance")
        expect(ana.page.locator(".tactic.lit")).to_have_count(1)
        ana.tap("Lunge")
        ana.open("Attack 7", "Ines Attacks")
        ana.sees("dialog", "Attack 7 splits 4/3")
        ana.send("Attack for 7")
    ben.sees("#story", "Hound 1 is Out", "Hound 2 is Out")

    with ben.within(7):
        roll_chance(ben, "1 3", 4)
        ben.tap("Move here: Bridge")
        expect(zone(ben, "Bridge")).to_contain_text("Oru")
        ben.open("Task", "A Task")
        ben.type("Real die", "8")
        ben.send("Human limits")
        gm.sees(latest(gm), "Oru tries a Task", "needs 6", "Success")
        ben.tap("End turn")
    with gm.within(6):
        gm.open("Advantage", "Advantage")
        gm.tick("Oru")
        gm.send("Advantage 3d6")
        gm.tap("Move to Bridge")
        gm.open("Club", "Ogre: Club")
        gm.send("Ines")
    ana.sees("#panel-heading", "Harm 3/12")


def second_round(gm, ana, ben):
    with ana.within(7):
        roll_chance(ana, "1 2", 3)
        ana.open("Task", "A Task")
        ana.type("Real die", "10")
        ana.send("Ogre's Bad Knee")
        gm.sees(latest(gm), "Ines tries a Task", "needs 9", "Success")
        gm.tap("It is")
        expect(zone(ana, "Bridge")).to_contain_text("Presence 7")
        attack(ana, 5)
    with ben.within(7):
        roll_chance(ben, "2 4 5", 11)
        attack(ben, 3)
    gm.sees(zone(gm, "Bridge"), "Harm 8/18", "Sweep")
    ben.sees_no("main", "Sweep")
    with ben.within(1), gm.within(2):
        gm.tap("Sweep Provoked")
        ben.type("What does Oru see coming?", "a low sweep")
        ben.tap("Foil 5 Chance, right or wrong")
        gm.sees("#panel-cards", "a low sweep")
        gm.tap("Right")
    for player, harm in ((ana, 3), (ben, 0)):
        player.sees("#story", "Oru prevents Ogre's Sweep")
        player.sees("#panel-heading", f"Harm {harm}/12")


def third_round(gm, ana, ben):
    with ana.within(7):
        roll_chance(ana, "2 4", 6)
        ana.tap("Lunge")
        attack(ana, 7)
    gm.sees(zone(gm, "Bridge"), "Harm 15/18")
    ben.sees(".chance-roll", "2d6")
    with ben.within(7):
        roll_chance(ben, "2 4", 6)
        attack(ben, 3)
    gm.sees("#story", "Ogre is Out")
    with gm.within(2):
        gm.open("End the Battle", "Return to Calm")
        gm.send("Clear their Harm")
    ana.sees("#panel-heading", "Harm 0/12")
    expect(ana.page.locator(".map")).to_have_count(0)
