from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.vaults import VAULT, lay_out, unzipped


def test_a_folder_comes_in_over_a_poor_connection_and_goes_out_again(chromium, open_page, tmp_path):
    vault = lay_out(VAULT | {"Zoë.md": "A [[Maud]].", ".trash/Old.md": ""}, tmp_path / "My vault")
    with Server(tmp_path, "--demo") as server:
        director = open_page(server.seat_links["Director"])
        director.get_by_role("main").get_by_role("button").click()
        director.wait_for_url("**/tables/*/")
        world = f"{director.url}journal/"
        director.goto(world)
        director.get_by_label("More for the World").click()
        director.get_by_role("link", name="Import from Obsidian").click()
        director.get_by_label("Or its folder").set_input_files(vault)
        director.route("**/import/", lambda route: route.abort(), times=1)
        director.get_by_role("button", name="Preview").click()
        director.get_by_role("button", name="Import", exact=True).click(timeout=60_000)
        expect(director.get_by_role("heading", name="Imported")).to_be_visible(timeout=60_000)

        director.goto(f"{world}export/")
        director.get_by_role("button", name="Make the vault").click()
        with director.expect_download(timeout=60_000) as download:
            director.get_by_role("link", name="Download it").click(timeout=60_000)
        files = unzipped(download.value.path().read_bytes())
    assert files["Zoë.md"] == b"A [[Maud]].\n"
    assert "Pictures/quay.webp" in files
    assert "Old.md" not in {name.rpartition("/")[2] for name in files}
