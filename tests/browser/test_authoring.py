"""A Director writes content through the admin of the real server."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Server


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def field(scope, label):
    return scope.get_by_label(label, exact=True)


@pytest.fixture
def director(open_page):
    """`director(server, phone=False)`: the admin's front page, for the demo's guest Director."""

    def director(server, **options):
        page = open_page(server.seat_links["Director"], **options)
        page.locator("main button").first.click()
        page.wait_for_url("**/tables/**")
        page.get_by_label("Menu").click()
        page.get_by_role("link", name="Write Packs").click()
        return page

    return director


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path, "--demo") as server:
        yield server


def make_pack(page, name):
    page.get_by_role("link", name="Make a Pack").or_(
        page.get_by_role("link", name="New Pack")
    ).click()
    field(page, "Name").fill(name)
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def add_skill(page, rank, name):
    press(page, f"Add a Rank {rank} Skill")
    skill = page.locator(".skill[open]")
    field(skill, "Name").fill(name)
    return skill


def add_effect(scope, do):
    press(scope, "Add an effect")
    effect = scope.locator(".effect-row").last
    field(effect, "Do").select_option(do)
    return effect


def write_method(page):
    """Rigging: the Trait Sure Footing adds a die to Muscle rolls, and Grand Exit needs it."""
    field(page, "Add to Methods").click()
    field(page, "Name").fill("Rigging")

    skill = add_skill(page, 1, "Sure Footing")
    expect(field(skill, "SP cost")).to_have_value("1")
    field(skill, "Type").select_option("Trait")
    expect(field(skill, "SP cost")).to_be_hidden()
    field(skill, "Description").fill("You *never* slip.")
    effect = add_effect(skill, "Add or remove dice")
    effect.get_by_text("Only if…").click()
    field(effect, "Talent").select_option("Muscle")
    expect(effect).to_contain_text("I roll 1 more die on Muscle rolls.")
    preview = field(page, "Preview")
    expect(preview).to_contain_text("I roll 1 more die on Muscle rolls.")
    expect(preview.locator("em")).to_have_text("never")

    skill = add_skill(page, 2, "Grand Exit")
    expect(field(skill, "XP cost")).to_have_value("4")
    skill.get_by_text("Prerequisites").click()
    field(skill, "Requires Skills").select_option("Sure Footing")
    expect(preview).to_contain_text("Needs a Rank 1 Skill of Rigging; Sure Footing.")
    press(page, "Save and continue editing")
    expect(page.get_by_text("was added")).to_be_visible()


def write_weapon(page):
    """The Boat Hook: two hands, 4 Physical, Muscle, and long enough to reach Nearby."""
    page.get_by_role("link", name="Equipment", exact=True).click()
    page.get_by_role("link", name="Add Equipment").click()
    field(page, "Name").fill("Boat Hook")
    field(page, "Hands").select_option("Two hands")
    field(page, "Damage Rating").fill("4")
    press(page, "Save")
    expect(page.get_by_text("A weapon needs an Affinity")).to_be_visible()
    field(page, "Affinity").select_option("Muscle")
    field(page, "Range").select_option("Nearby")
    press(page, "Save")


def bring_to_the_table(page):
    """By the way that the Pack's own page points out."""
    page.get_by_role("link", name="Packs", exact=True).first.click()
    page.get_by_role("link", name="Backstage").click()
    advice = field(page, "At the table")
    expect(advice).to_contain_text("The Lantern Road Not yet")
    advice.get_by_role("link", name="The Lantern Road").click()
    field(page, "Menu").click()
    press(page, "Packs")
    field(page, "Backstage").check()
    send(page, "Save")


def send(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name).first.click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def outfit_cass(page):
    """She is given Sure Footing and the Boat Hook, and needs both hands for it."""
    table = page.url
    page.get_by_role("link", name="World", exact=True).click()
    page.get_by_role("link", name="People", exact=True).click()
    page.get_by_role("link", name="Cass").first.click()
    press(page, "Hand out")
    page.get_by_role("dialog").get_by_role("searchbox").fill("boat")
    page.get_by_label("Boat Hook").check()
    send(page, "Hand it out")
    press(page.locator(".gear-row", has_text="Boat Hook"), "Wield")
    expect(page.locator(".gear-row", has_text="Wielded")).to_contain_text("Boat Hook")

    page.goto(f"{page.url}methods/")
    page.get_by_text("Rigging").first.click()
    skill = page.get_by_role("group", name="Sure Footing").first
    skill.locator("summary").click()
    press(skill, "Give it now")
    press(page, "Do it anyway")
    expect(skill).to_contain_text("Known")
    page.goto(table)


def test_what_a_director_writes_works_at_the_table(director, open_page, own_server):
    page = director(own_server)
    make_pack(page, "Backstage")

    write_method(page)
    expect(field(page, "Rank 1").locator(".skill > summary")).to_have_text(
        "Sure Footing Trait · 2 XP"
    )
    page.locator(".skill > summary", has_text="Grand Exit").click()
    expect(field(page, "Preview")).to_contain_text("Needs a Rank 1 Skill of Rigging; Sure Footing.")
    page.locator(".skill > summary", has_text="Sure Footing").click()
    expect(field(page, "Preview")).to_contain_text("I roll 1 more die on Muscle rolls.")

    write_weapon(page)
    saved = page.get_by_role("row").filter(has_text="Boat Hook").filter(has_text="Backstage")
    expect(saved.get_by_role("cell")).to_contain_text(["Common", "Two hands", "4", "Muscle"])
    expect(page.get_by_text("No campaign of yours plays with Backstage yet.")).to_be_visible()

    bring_to_the_table(page)
    outfit_cass(page)
    cy = open_page(own_server.seat_links["Cy"], phone=True)
    cy.locator("main button").first.click()
    press(page.locator("#panel-dock"), "Call for a roll")
    for choice in ("Cass", "Muscle"):
        page.get_by_role("dialog").get_by_label(choice).check()
    send(page, "Adept")
    # An Adept's two dice would make it 75%.
    expect(cy.locator("#panel-cards")).to_contain_text("Cass is Adept: 3d20")
    cy.get_by_role("button", name="Roll 87.5% needs 11").click()
    result = page.locator("#story .event").last
    expect(result).to_contain_text("Sure Footing: +1 die.")
    expect(result.locator(".die")).to_have_count(3)

    cy.get_by_role("button", name="Attack Boat Hook · 4 Physical").click()
    cy.get_by_text("Real dice, a Twist").click()
    cy.get_by_label("Real dice").fill("3 4 17")
    send(cy, "Goblin 2")
    expect(result).to_contain_text("Boat Hook")
    expect(result).to_contain_text("Sure Footing: +1 die.")
    expect(result).to_contain_text("Goblin 2 takes 4 Physical Damage")


def test_on_a_phone_a_change_of_mind_or_a_mistake_loses_nothing(director, server):
    page = director(server, phone=True)
    make_pack(page, "Second Thoughts")
    field(page, "Add to Methods").click()
    field(page, "Name").fill("Dithering")
    skill = add_skill(page, 1, "Aside")
    field(skill, "SP cost").fill("3")
    effect = add_effect(skill, "Remind the Director")
    field(effect, "Reminder").fill("Wink at the gallery")

    field(skill, "Type").select_option("Trait")
    expect(effect).to_contain_text("a Trait cannot act “On use”")
    field(skill, "Type").select_option("Action")
    expect(field(skill, "SP cost")).to_have_value("3")

    field(skill, "Rank").select_option("2")
    expect(field(field(page, "Rank 2"), "XP cost")).to_have_value("4")
    press(page, "Save")
    expect(page.get_by_text("Rank 2 cannot be reached")).to_be_in_viewport()
    expect(field(effect, "Reminder")).to_have_value("Wink at the gallery")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    field(skill, "Rank").select_option("1")
    press(page, "Save")
    expect(page.get_by_text("was added")).to_be_visible()


def test_the_effect_editor_starts_by_itself_in_a_dialog_at_the_table(server, open_page):
    page = open_page(server.seat_links["Director"])
    page.locator("main button").first.click()
    page.locator('[hx-get*="menu/directing"]:visible').first.click()
    press(page.get_by_role("dialog"), "Hand out")
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("Details of the made-up item").click()
    effect = add_effect(dialog, "Add or remove dice")
    field(effect, "Dice").fill("7")

    press(dialog, "Hand it out")
    expect(dialog).to_contain_text("Effect 1, “Dice”: must be a whole number from -2 to 2")
    expect(field(effect, "Dice")).to_have_value("7")
    field(effect, "Dice").fill("2")
    expect(effect).to_contain_text("While wielded, I roll 2 more dice on every roll.")

    dialog.locator("[name=name]").fill("Lucky hat")
    page.reload()
    press(page, "Open it")
    expect(field(effect, "Dice")).to_have_value("2")


def test_an_npc_whose_weakness_provokes_an_attack_that_is_then_renamed(director, own_server):
    """On a site of its own, since it starts from a Director with no Pack of this ruleset."""
    page = director(own_server)
    page.get_by_role("link", name="Add to NPCs").click()
    expect(field(page, "Ruleset")).to_have_value("d12")
    field(page, "Name").fill("Ferrymen")
    press(page, "Save")
    field(page, "Name").fill("Pike")
    field(page, "Presence").fill("7")
    expect(field(page, "Harm limit")).to_have_value("7")

    part = page.locator(".part[open]")
    press(page, "Add an Attack")
    field(part, "Name").fill("Bite")
    effect = add_effect(part, "Deal Harm")
    expect(field(effect, "Do")).not_to_contain_text("Damage")
    field(effect, "Harm").fill("2")
    field(effect, "To").select_option("targets")
    press(page, "Add a Weakness")
    field(part, "Name").fill("Old hook")
    field(part, "Provokes").select_option("Bite")
    page.locator("#attacks summary", has_text="Bite").click()
    field(page.locator("#attacks"), "Name").fill("")
    field(page.locator("#attacks"), "Name").fill("Capsize")
    expect(page.locator("#preview")).to_contain_text("On use, each target takes 2 Harm.")
    expect(page.locator("#preview")).to_contain_text("Provokes Capsize")

    press(page, "Save and continue editing")
    expect(page.get_by_role("heading", level=1)).to_have_text("Pike")
    expect(page.locator("#weaknesses")).to_contain_text("Old hook provokes Capsize")
