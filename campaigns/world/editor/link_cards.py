"""What a link's card says. A secret thing gets the same one as a thing that never was."""

from dataclasses import replace

from django.urls import reverse

from campaigns.models import CastMember, Handout
from campaigns.world.journal.cards import PageCard, page_card, page_cards
from campaigns.world.journal.indexing import OPENING
from campaigns.world.journal.mentions import Names, Subject
from characters.sheets.panels import LookAndStory, look_and_story
from rules.markdown import plain_words
from rules.secret_text import escaped


def card_of(names: Names, found: Subject | Handout) -> PageCard:
    if isinstance(found, Handout):
        gist = escaped(plain_words(found.text)[:OPENING])
        return PageCard("", found.title, names.address(found), "Handout", "scroll-text", gist=gist)
    page = names.page_of(found)
    card = page_cards(names, [page])[0] if page else page_card(names, found)
    if isinstance(found, CastMember) and not card.gist:
        return replace(card, gist=_look(names, found))
    return card


def _look(names: Names, member: CastMember) -> str:
    view = look_and_story(names.state, names.viewer, member.pk)
    return view.look if isinstance(view, LookAndStory) else ""


def blank_card(names: Names, name: str) -> PageCard:
    address = reverse("new_note", args=[names.table_id], query={"title": name})
    return PageCard(
        "", name or "This page has gone", address, "No page yet" if name else "", "notebook-pen"
    )
