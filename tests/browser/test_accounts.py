from playwright.sync_api import expect

from tests.support.server import PASSWORD, Server


def fill(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name=button).click()


def choose(page, item):
    page.get_by_label("Menu").click()
    page.locator(".menu-items").get_by_text(item).click()


def test_the_owner_invites_a_director_and_resets_their_password(open_page, tmp_path):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    with Server(tmp_path) as server:
        owner = open_page(server.owner_link)
        fill(owner, "Make my account", username="Olive", **passwords)
        choose(owner, "People")
        fill(owner, "Make an invite link", note="Dara")

        dara = open_page(owner.locator(".share input").input_value(), phone=True)
        fill(dara, "Make my account", username="Dara", **passwords)
        expect(dara.get_by_text("You are a Director.")).to_be_visible()
        choose(dara, "Sign out")

        owner.reload()
        fill(owner.get_by_role("form", name="Dara"), "Password reset link")
        dara.goto(owner.locator(".share input").input_value())
        fill(dara, "Set password", new_password1="a new curtain", new_password2="a new curtain")
        choose(dara, "Sign out")
        choose(dara, "Sign in")
        fill(dara, "Sign in", username="dara", password="a new curtain")
        choose(dara, "Change password")
        expect(dara.get_by_role("heading", name="Change password")).to_be_visible()
        assert server.errors == ""
