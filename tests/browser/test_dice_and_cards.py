"""Real dice, Cue cards and dialogs that hand over to a sibling, as a browser shows them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import ask, found_campaign, join, send, story, tap
from tests.support.server import Server


@pytest.fixture
def people(open_page, tmp_path):
    """The Director, and Ana on a phone, in one Scene."""
    with Server(tmp_path) as server:
        director, invite = found_campaign(open_page, server)
        ana = join(open_page, invite, "Ana", "Odile Varga")
        ask(director, "Set the Scene").get_by_label("Title").fill("The Toll Bridge")
        send(director, "Start the Scene")
        yield director, ana


def open_dialog(page, address):
    page.evaluate("(address) => htmx.ajax('GET', `do/${address}`, '#dialog')", address)
    expect(page.locator("#dialog")).to_be_visible()
    return page.locator("#dialog")


def throw(page, name, face):
    side = page.locator("form", has_text=f"Roll for {name}")
    pool = int(side.locator("button b").inner_text()[0])
    side.get_by_text("I rolled real dice").click()
    side.locator("[name=dice]").fill(" ".join([face] * pool))
    side.get_by_role("button").click()


def test_a_tie_leaves_no_old_face_to_be_sent_again(people):
    director, ana = people
    dialog = open_dialog(director, "contest/")
    dialog.get_by_role("group", name="Who").get_by_label("Odile Varga").check()
    dialog.get_by_label("Or against a new NPC named").fill("Merchant")
    send(director, "Charm")
    throw(director, "Merchant", "13")
    expect(ana.locator("#panel-cards")).to_contain_text("Merchant has rolled")
    # The Director begins to answer for Ana, and so has a face in a box that is never sent.
    hers = director.locator("form", has_text="Roll for Odile Varga")
    hers.get_by_text("I rolled real dice").click()
    hers.locator("[name=dice]").fill("20")
    throw(ana, "Odile Varga", "13")
    for page in (ana, director):
        expect(page.locator("#panel-cards")).to_contain_text("A tie")
        assert {box.input_value() for box in page.locator("[name=dice]").all()} == {""}
    tap(ana, "Roll for Odile Varga")
    expect(story(ana).locator(".event").last).to_contain_text("Merchant")
    expect(ana.locator("#panel-cards")).not_to_contain_text("A tie")
    expect(story(ana).locator(".event").last).not_to_contain_text("real dice")


def test_a_sibling_dialog_keeps_the_answers_so_far(people):
    director, _ = people
    dialog = ask(director, "Fate")
    dialog.get_by_label("The question").fill("Does the troll wake?")
    dialog.get_by_label("Needs").fill("15")
    dialog.get_by_label("In secret").check()
    tap(director, "Have Characters roll it instead")
    dialog.get_by_label("Odile Varga").check()
    expect(dialog.get_by_label("The question")).to_have_value("Does the troll wake?")
    send(director, "Deal the cards")
    for text in ("Does the troll wake?", "needs 15", "secret"):
        expect(director.locator("#panel-cards")).to_contain_text(text)
    expect(ask(director, "Fate").get_by_label("The question")).to_have_value("")
    tap(director, "Cancel")

    open_dialog(director, "hand_out/").get_by_label("Odile Varga").check()
    dialog.get_by_label("Or make one up").fill("Brass key")
    tap(director, "Award Scales instead")
    expect(dialog.get_by_label("Scales each")).to_be_visible()
    expect(dialog.get_by_label("Odile Varga")).to_be_checked()
    tap(director, "Cancel")
    # Scales had no place for the name, so it is still a draft, and loot does have one.
    expect(open_dialog(director, "hand_out/").get_by_label("Or make one up")).to_have_value(
        "Brass key"
    )
    dialog.get_by_label("Bandages").check()
    tap(director, "Leave loot instead")
    expect(dialog.get_by_role("heading", name="Leave loot")).to_be_visible()
    send(director, "Leave it")
    expect(story(director)).to_contain_text("Bandages and Brass key")


def test_a_mob_leaves_the_whole_cue_card_on_a_phone(people):
    director, ana = people
    dialog = ask(director, "Stage Play")
    dialog.get_by_label("Bring in").select_option(label="Goblin")
    dialog.get_by_label("How many").fill("8")
    send(director, "Start in this order")
    expect(director.locator("#panel-dock")).to_contain_text("Attack")
    ask(director, "Attack", director.locator("#panel-dock"))
    for number in range(2, 9):
        dialog.get_by_label(f"Goblin {number}").check()
    dialog.get_by_text("Real dice, a Twist").click()
    dialog.locator("[name=dice]").fill("20 1 20 1 1 1 1 1")
    # Changing the weapon keeps the group and the dice.
    tap(director, "Unarmed")
    expect(dialog.get_by_role("button", name="Unarmed")).to_have_count(0)
    expect(dialog.locator("[name=members]:checked")).to_have_count(8)
    expect(dialog.locator("[name=dice]")).to_be_visible()
    send(director, "Odile Varga")

    card = ana.locator(".asks-me")
    expect(card.locator("button")).to_have_count(3)
    expect(card).to_be_in_viewport(ratio=1)
    card.get_by_label("What Riposte answers").select_option(label="Goblin 5 misses Odile Varga")
    director.get_by_label("Say or note something").fill("Choose!")
    director.get_by_label("Say or note something").press("Enter")
    expect(story(ana)).to_contain_text("Choose!")
    tap(ana, "Riposte")
    expect(story(ana)).to_contain_text("attacks Goblin 5")
