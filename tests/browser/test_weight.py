"""What a phone downloads before it can play."""

from playwright.sync_api import expect

from tests.support.streams import until

BUDGET = 150_000


def test_a_phones_first_load_of_the_table_is_within_budget(open_page, server):
    """Bytes on the wire with an empty cache: headers, the page, its files and the first panels."""
    page = open_page(server.seat_links["Ana"], phone=True)
    page.get_by_role("button", name="Take your seat").click()
    expect(page.locator("#connection")).to_contain_text("Live")
    table = page.url
    page.goto("about:blank")

    urls, sizes = {}, {}

    def grew(event):
        # For the stream, which never finishes and is not compressed.
        sizes[event["requestId"]] += event["dataLength"]

    def answered(event):
        urls[event["requestId"]] = event["response"]["url"]
        sizes[event["requestId"]] = event["response"]["encodedDataLength"]

    def finished(event):
        sizes[event["requestId"]] = event["encodedDataLength"]

    network = page.context.new_cdp_session(page)
    network.on("Network.responseReceived", answered)
    network.on("Network.dataReceived", grew)
    network.on("Network.loadingFinished", finished)
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    page.add_init_script("addEventListener('htmx:sse:after:message', () => window.fed = 1, true)")
    page.goto(table)
    until(lambda: page.evaluate("window.fed"))
    page.wait_for_timeout(200)  # For the icon, which comes last.

    weights = {urls[each].removeprefix(server.url): sizes[each] for each in urls}
    print(f"{sum(weights.values())} bytes: {weights}")
    assert all(size > 1000 for url, size in weights.items() if "/stream/" in url or ".min." in url)
    assert sum(weights.values()) <= BUDGET, weights
