from tests.rules.admin.pages import page_of, save, text


def test_a_hidden_field_shows_no_label(client, pack):
    page = client.get(f"/admin/rules/pack/{pack.pk}/copy/")
    assert 'name="opened"' in page.text
    assert "Opened" not in text(page)


def test_a_history_says_what_it_will_hold_and_leads_back(client, pack):
    url = f"/admin/rules/pack/{pack.pk}/history/"
    assert "Each save will be listed" in text(client.get(url))
    save(client, page_of(pack), name="Tides")
    page = text(client.get(url))
    assert ("Changed Name" in page, "Back to Tides" in page) == (True, True)
    assert "Each save" not in page
