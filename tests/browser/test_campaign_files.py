from playwright.sync_api import expect

from tests.support.server import Server


def cut_short(route):
    answer = route.fetch()
    route.fulfill(response=answer, body=answer.body()[:-99])


def test_a_campaign_moves_and_a_player_takes_their_seat_back(chromium, open_page, tmp_path):
    with Server(tmp_path, "--demo") as server:
        director = open_page(server.seat_links["Director"])
        director.get_by_role("main").get_by_role("button").click()
        director.wait_for_url("**/tables/*/")
        original = director.url
        director.goto(f"{original}settings/")
        director.route("**/export/", cut_short, times=1)
        director.get_by_role("button", name="Export the campaign").click()
        expect(director.get_by_text("no file was saved")).to_be_visible()
        with director.expect_download() as download:
            director.get_by_role("button", name="Export the campaign").click()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        (cut := tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-99])

        director.goto(server.url)
        director.get_by_role("link", name="Import a campaign").click()
        director.get_by_label("Campaign file").set_input_files(cut)
        director.get_by_role("button", name="Import").click()
        expect(director.get_by_role("alert")).to_contain_text("cut short. Nothing was imported.")
        director.get_by_label("Campaign file").set_input_files(file)
        director.get_by_role("button", name="Import").click()
        director.get_by_role("button", name="Make their links").click()

        link = director.get_by_label("Link for Ana").get_by_label("Personal link", exact=True)
        ana = open_page(link.input_value(), phone=True)
        ana.get_by_role("main").get_by_role("button").click()
        ana.wait_for_url("**/tables/*/")
        assert ana.url != original
        ana.goto(f"{ana.url}history/")
        ana.get_by_role("link", name="Dice", exact=True).click()
        expect(ana.get_by_role("img", name="each face of the d20")).to_be_visible()
        assert ana.evaluate("document.documentElement.scrollWidth") == 390
