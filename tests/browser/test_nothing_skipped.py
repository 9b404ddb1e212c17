"""The reminders of a Three Phases turn, on a Player's phone and at the GM's desk."""

from playwright.sync_api import expect

from tests.support.server import Server


def test_chance_and_a_hidden_npcs_turn_are_asked_about(chromium, tmp_path, open_hand):
    with Server(tmp_path, "--demo") as server:
        links = server.demos["The Evening Post"]
        gm, cy = open_hand(links["Director"]), open_hand(links["Cy"], phone=True)
        for hand in (gm, cy):
            hand.tap("Take your seat")

        gm.is_refused("End Players' turn", "Pell Cockle")
        cy.open("End turn", "Nobody is engaged")
        cy.open("Roll Chance first", "Chance")
        cy.send("Roll 2d6")
        expect(cy.page.locator(".chance")).to_be_visible()

        gm.open("Change the Zone Mudflat", "Mudflat")
        gm.open("Add NPCs here", "Add NPCs to Mudflat")
        gm.type("Name", "Lurker")
        gm.tick("Hidden until you show them")
        gm.send("Add")
        gm.tap("End Players' turn")
        gm.is_refused("End NPCs' turn", "Lurker")
        gm.tap("Do it anyway")
        cy.sees("#story", "Round 2")
        cy.sees_no("body", "Lurker")
