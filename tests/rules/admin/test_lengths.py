"""The admin counts a box's text as the counter under it does."""

import pytest

from rules.admin.categories import admin_url
from rules.models.d20 import Equipment
from tests.rules.admin.pages import errors, save, text

FULL = "🎭" * 100 + "\r\n" * 100 + "a" * 9_800


@pytest.mark.parametrize("of_pack", [True, False])
def test_a_line_break_or_an_emoji_is_one_character_and_too_many_are_kept(client, pack, of_pack):
    row = pack if of_pack else Equipment.objects.create(pack=pack, name="Pike")
    page = admin_url(type(row), "change", row.pk)
    refusal = save(client, page, description=f"{FULL}b")
    assert list(errors(refusal)) == ["description"]
    assert f"{FULL}b" in text(refusal)
    assert not errors(save(client, page, description=FULL))
    row.refresh_from_db()
    assert len(row.description) == 10_000
