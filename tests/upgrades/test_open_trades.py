"""A trade that was offered under an earlier release can still be agreed."""

import pytest
from django.utils.safestring import SafeString

from campaigns.d20.trade.offers import likeness
from characters.equipment.items import ItemView, TweakOrTemper
from rules.cards import EntryCard, Fact
from rules.markdown import render_markdown

RELEASED = ["40c97909d85da2cf", "bd4bfab2187b13f1", "ee922387cbf862ee"]


@pytest.mark.parametrize(("many", "stored"), list(enumerate(RELEASED)))
def test_an_items_checksum_is_the_one_that_was_stored(many, stored):
    facts, effects = (Fact("Hands", "1"),) * many, ("Glows.",) * many
    card = EntryCard("Ash's Épée", "Common weapon", facts, SafeString("<p>Keen</p>"), effects)
    tweaks = (TweakOrTemper("Tweak", "Shiny", ("Shines.",)),) * many
    assert likeness(ItemView(7, card, False, many or None, tweaks)) == stored


@pytest.mark.parametrize(
    ("typed", "released"),
    [
        ("חרב", "<p>חרב</p>\n"),
        ("|a|\n|-|", "<table>\n<thead>\n<tr>\n<th>a</th>\n</tr>\n</thead>\n</table>\n"),
    ],
)
def test_the_way_that_a_description_is_laid_out_does_not_change_it(typed, released):
    now, then = (EntryCard("Épée", "", (), each, ()) for each in (render_markdown(typed), released))
    assert len({likeness(ItemView(7, card, False, None, ())) for card in (now, then)}) == 1
