"""A Scene with no rules roll in it: the Director at a desk, two Players on phones.

Each `within` is the most taps that one deed may take, counted from the table.
"""

import pytest
from playwright.sync_api import expect

from tests.support.hands import copy_invite, found_campaign, join, play_ready_made

STORY, STAGE, DESK, OPENED = "#story", "#panel-scenes", "#panel-desk", "#desk-open"
TALK = "Say or note something"
MARKET, MILL = "The Night Market", "The Old Mill"
OIL, SHADOW, BOX = "The oil smells of the sea", "Her shadow points north", "The toll box is empty"
PROMISE = "I promise to bring you the ring by dawn."
WICK = """A town of lamplighters.

## Market rumours

| d6 | Heard |
| --- | --- |
| 1-3 | Wolves were seen at the ford |
| 4-6 | Wolves took the miller's mule |
"""


@pytest.mark.parametrize(
    ("game", "leads"),
    [(None, ("Linden", "Erratum")), ("Three Phases", ("Ines Marram", "Oru Tern"))],
    ids=["d20", "d12"],
)
def test_the_director_never_leaves_the_table(fresh_server, open_hand, game, leads):
    dee = open_hand(fresh_server.owner_link)
    found_campaign(dee, "The Lantern Road", game)
    invite = copy_invite(dee)
    ana, ben = (open_hand(invite, phone=True) for _ in range(2))
    for player, name, lead in zip((ana, ben), ("Ana", "Ben"), leads, strict=True):
        join(player, name)
        play_ready_made(player, lead)
        player.lead = lead
        dee.sees("#panel-leads", lead)

    journeys = []
    dee.page.on("framenavigated", lambda frame: journeys.append(frame.url))
    prepare(dee)
    raise_the_curtain(dee, ana, ben)
    correct_the_passage(dee, ana)
    meet_the_innkeeper(dee, ana, ben)
    think_better_of_it(dee, ana, ben)
    find_clues(dee, ana, ben)
    pass_a_letter(dee, ana, ben)
    hear_a_rumour(dee, ana, ben)
    make_a_promise(dee, ana, ben)
    let_the_lamps_go_out(dee, ana, ben)
    move_on(dee, ana, ben)
    assert journeys == []
    look_back(dee, ben)


def say(hand, text):
    hand.type(TALK, text)
    hand.tap("Send")


def line(hand, words):
    return hand.page.locator("#story .event", has_text=words).last


def open_line(hand, words):
    if hand.width < 900:
        hand.flip(line(hand, words))
    else:
        line(hand, words).hover()
    hand.tap("More for this line", line(hand, words))


def on_desk(dee, words):
    return dee.page.locator(f"{DESK} .desk-item", has_text=words)


def keep_from(dee, others, *secrets):
    """Screens are told in order, so once a later line has come, a leak would have come too."""
    later = f"Roll call {len(dee.taps)}."
    say(dee, f"/ooc {later}")
    for hand in others:
        expect(hand.page.locator(STORY)).to_contain_text(later)
        html = hand.page.content()
        assert [secret for secret in secrets if secret in html] == []


def prepare(dee):
    dee.flip("Up next")
    for title in (MILL, MARKET):
        dee.open("Prepare a Scene", "Prepare a Scene")
        dee.type("Title", title)
        dee.send("Prepare it")
    with dee.within(1):
        dee.tap(f"Move {MARKET} up")
    market = dee.page.locator(".up-next > li").first
    dee.sees(market, MARKET)

    dee.menu(f"More for {MARKET}")
    dee.open("Add an NPC", "Add an NPC", market)
    dee.type("Name", "Madam Sallow")
    dee.flip("and secrecy")
    dee.type("Shown as", "The innkeeper")
    dee.flip("Role, want, voice and secret")
    dee.type("Role", "Buyer of lanterns")
    dee.type("Want", "To own every flame in [[Wick]]")
    dee.type("Secret", "She drowned last winter")
    dee.send("Add")

    dee.flip("Its desk")
    dee.open("Own text", "Your own text", market)
    dee.type("Own text", "She is stalling them until the lamps go out.")
    dee.send("Save")
    dee.open("Passage", "A passage", market)
    dee.type("Passage", "Every stall has a lantern, and **no two agree** on the time. %%A sign%%")
    dee.send("Put it on the desk")
    dee.open("Clues", "Clues", market)
    dee.type("Clues", f"{OIL}\n{SHADOW}\n{BOX}")
    dee.send("Put them on the desk")
    dee.open("Handout", "A handout", market)
    dee.open("Make a new handout", "A new handout")
    dee.type("Title", "A greasy letter")
    dee.type("Words", "Come to the weir *alone*.")
    dee.send("Put it on the desk")

    dee.tap("Find on the desk")
    dee.open("New page", "A new page")
    dee.type("Title", "Wick")
    dee.dialog.locator("[name=text]").fill(WICK)
    dee.send("Save the page")
    dee.flip("Up next")


def raise_the_curtain(dee, ana, ben):
    with dee.within(1):
        dee.tap(f"Start {MARKET}")
    dee.sees(DESK, "She is stalling them", OIL, "A greasy letter")
    for player in (ana, ben):
        player.sees(STAGE, MARKET, "The innkeeper")
        player.flip("Story")
    with dee.within(1):
        dee.tap("Read aloud")
    ana.sees(line(ana, "Every stall").locator("strong"), "no two agree")
    keep_from(dee, (ana, ben), "A sign", "stalling", OIL, "greasy", MILL, "lamplighters")


def correct_the_passage(dee, ana):
    with dee.within(3):
        open_line(dee, "Every stall")
        dee.open("Edit", "Edit your line")
        dee.type("Your line", "Every stall has a lamp, and no two agree on the time.")
        dee.send("Save")
    ana.sees(line(ana, "Every stall"), "Narrator", "has a lamp", "edited")


def meet_the_innkeeper(dee, ana, ben):
    with dee.within(1):
        dee.tap("Madam Sallow", dee.stage)
    dee.sees(OPENED, "Buyer of lanterns", "To own every flame", "She drowned")
    say(dee, "A ring like that should not sleep out of doors, dear.")
    ana.sees(line(ana, "A ring like that"), "The innkeeper")
    say(ana, "It is not for sale.")
    say(ana, "/me closes a hand over it")
    dee.sees(line(dee, "not for sale"), ana.lead)
    expect(line(ben, "closes a hand").locator(".acted")).to_be_visible()
    say(ben, "/ooc back in two minutes")
    dee.sees(line(dee, "two minutes"), "Ben", "out of character")
    say(ben, f"/w {ana.lead} I sold the real one")
    ana.sees(line(ana, "the real one"), "Whisper")
    say(dee, "/w Ana Your friend looks guilty")
    ana.sees(STORY, "looks guilty")
    keep_from(dee, [dee], "the real one")
    keep_from(dee, [ben], "looks guilty")
    keep_from(dee, (ana, ben), "Sallow", "Buyer of", "every flame", "drowned")


def think_better_of_it(dee, ana, ben):
    say(ben, "We have ten crowns.")
    say(ben, "And you are a crook.")
    dee.sees(STORY, "ten crowns", "a crook")
    with ben.within(4):
        open_line(ben, "ten crowns")
        ben.open("Edit", "Edit your line")
        ben.type("Your line", "We have two crowns.")
        ben.send("Save")
    with ben.within(4):
        open_line(ben, "a crook")
        ben.open("Unsay", "Unsay this line?")
        ben.send("Unsay it")
    ana.sees(line(ana, "two crowns"), "edited")
    ben.sees_no(STORY, "a crook")
    keep_from(dee, (dee, ana), "ten crowns", "a crook")


def find_clues(dee, ana, ben):
    dee.flip("This Scene")
    with dee.within(2):
        dee.menu(f"More for {OIL}")
        dee.tap(f"Only to {ben.lead}", on_desk(dee, OIL))
    ben.sees(STORY, OIL)
    dee.sees(on_desk(dee, OIL), f"found by {ben.lead}")
    with dee.within(1):
        dee.tap("Reveal", on_desk(dee, BOX))
    ana.sees(STORY, BOX)
    with dee.within(1):
        dee.tap("Reveal", on_desk(dee, SHADOW))
    ana.sees(STORY, SHADOW)
    with dee.within(1):
        line(dee, BOX).hover()
        dee.tap("Take this back", line(dee, BOX))
    keep_from(dee, [ana], OIL, BOX)


def pass_a_letter(dee, ana, ben):
    with dee.within(2):
        dee.menu("More for A greasy letter")
        dee.tap("Only to Ana", on_desk(dee, "A greasy letter"))
    ana.sees(".showing", "A greasy letter", "Come to the weir alone.")
    keep_from(dee, [ben], "greasy", "the weir")
    with ana.within(1):
        ana.flip("A greasy letter")


def hear_a_rumour(dee, ana, ben):
    dee.flip(dee.named("tab", "Madam Sallow"))
    with dee.within(1):
        dee.follow("Wick", dee.page.locator(OPENED))
    dee.sees(OPENED, "A town of lamplighters")
    with dee.within(1):
        dee.tap("Roll", dee.page.locator(OPENED))
    ana.sees(STORY, "Wolves")
    keep_from(dee, (ana, ben), "lamplighters", "Market rumours")
    say(ben, "/roll 2d6+1 knucklebones = 3 5")
    dee.sees(line(dee, "knucklebones"), ben.lead, "9")
    expect(line(ana, "knucklebones").locator(".die")).to_have_text(["3", "5"])


def make_a_promise(dee, ana, ben):
    say(ana, PROMISE)
    with ana.within(4):
        open_line(ana, PROMISE)
        ana.open("Keep as a thread", "Keep as a thread")
        ana.send("Keep it")
    dee.sees(dee.named("region", "Threads"), PROMISE, ana.lead, "Madam Sallow")
    ben.flip("Party")
    ben.sees(ben.named("region", "Threads"), PROMISE, ana.lead, "The innkeeper")
    keep_from(dee, (ana, ben), "Sallow")


def let_the_lamps_go_out(dee, ana, ben):
    with dee.within(2):
        dee.open("New clock", "A new clock")
        dee.type("What draws nearer?", "The lamps go out")
        dee.type("Segments", "3")
        dee.send("Put it on stage")
    ben.flip("Play")
    for filled in (1, 2, 3):
        dee.page.wait_for_timeout(500)  # Longer than a double tap, which ticks once.
        with dee.within(1):
            dee.tap("Tick The lamps go out")
        ben.sees("#panel-clocks", f"{filled} of 3" if filled < 3 else "full")
    ana.sees(STORY, "The lamps go out", "2 of 3")
    dee.sees("#panel-loose_ends", "The lamps go out")


def move_on(dee, ana, ben):
    with dee.within(2):
        dee.flip("Up next")
        dee.tap(f"Start {MILL}")
    ben.sees(STAGE, MILL)
    with dee.within(2):
        dee.flip("Left over")
        dee.tap(f"Carry all to {MILL}")
    expect(dee.page.locator("#left-over")).to_have_count(0)
    expect(dee.page.locator(f"{DESK} .desk-item")).to_have_count(1)
    with dee.within(1):
        dee.tap("Reveal", on_desk(dee, BOX))
    ana.sees(STORY, BOX)


def look_back(dee, ben):
    dee.open("Wrap up", "Close game session 1")
    dee.tap("Close it")
    dee.sees(dee.named("region", "Open threads"), PROMISE)
    dee.open("Write the recap", "Recap of game session 1")
    draft = dee.named("textbox", "Recap").input_value()
    assert [each for each in ("The innkeeper", SHADOW, BOX, PROMISE) if each not in draft] == []
    assert [each for each in ("Sallow", OIL, "greasy") if each in draft] == []
    with dee.page.expect_event("load"):  # The history reloads itself after a command.
        dee.named("button", "Publish to the table").click()
    dee.sees(dee.named("region", "Recap"), PROMISE)

    ben.menu("Menu")
    ben.follow("History")
    ben.sees(ben.named("region", "Recap"), PROMISE)
    ben.follow("Chronicle")
    ben.tap("Read or print it")
    for speaker, words in (("The innkeeper", "A ring like that"), (ben.lead, "two crowns")):
        ben.sees(ben.page.locator(".play", has_text=words), speaker)
    ben.sees("body", MARKET, "no two agree", "closes a hand", OIL)
    unheard = ("two minutes", "ten crowns", "a crook", "looks guilty", "greasy", "Sallow")
    assert [each for each in unheard if each in ben.page.content()] == []
