import re
from types import SimpleNamespace

import pytest
from django.template import Context, Template
from django.urls import reverse

from campaigns.engine.rulesets import RULESETS
from rules.reference.terms import chapters, find, glossary
from rules.resolvers.d12.terms import Difficulty, Phase
from rules.resolvers.d20 import Challenge, Outcome, Prowess
from rules.resolvers.d20.gear import DamageType, Distance, Rarity
from rules.resolvers.d20.methods import SkillKind
from rules.resolvers.d20.terms import Talent
from rules.rulesets import RulesetKey
from tests.support.table import words

D20, D12 = RulesetKey
both = pytest.mark.parametrize("ruleset", RulesetKey)


@pytest.fixture
def html(client, db):
    response = client.get(reverse("reference"))
    assert response.status_code == 200
    return response.content.decode()


def tag(arguments, **context):
    return Template(f"{{% load reference %}}{{% term {arguments} %}}").render(Context(context))


@both
def test_every_link_lands_on_exactly_one_anchor(client, db, ruleset):
    html = client.get(reverse("reference"), {"ruleset": ruleset}).text
    anchors = re.findall(r' id="([^"]+)"', html)
    assert len(anchors) == len(set(anchors))
    assert {term.anchor for _, term in glossary(ruleset)} <= set(
        re.findall(r'href="#([^"]+)"', html)
    )
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(anchors)
    assert not re.search(r"[\[\]]", words(html))


@both
def test_no_name_means_two_terms(ruleset):
    names = [name.lower() for name, _ in glossary(ruleset)]
    assert len(names) == len(set(names))


def test_the_odds(html):
    assert (
        "Novice 1d20 80% 50%* 25%* 5%* "
        "Adept 2d20 96% 75% 43.8%* 9.8%* "
        "Master 3d20 99.2% 87.5% 57.8% 14.3%*"
    ) in words(html)


def test_what_the_book_lacks_is_labelled(html):
    articles = re.findall(r'<article id="([^"]+)">(.*?)</article>', html, re.DOTALL)
    assert {anchor for anchor, text in articles if "This app's ruling" in text} == {
        "making-a-lead",
        "experience-points",
        "roll",
        "skill",
        "basic-attack",
        "unarmed",
        "dropped",
        "out",
    }
    assert len(articles) == sum(map(len, chapters(D20).values()))


@pytest.mark.parametrize(
    "labels", [Talent, Prowess, Challenge, Outcome, SkillKind, Distance, DamageType, Rarity]
)
def test_the_resolvers_labels_are_terms(labels):
    for each in labels:
        term = find(each.label, D20)
        assert each.label in f"{term.name} {term.text}"


@pytest.mark.parametrize(
    ("name", "anchor"),
    [("Snag", "snag"), ("HP", "health-points"), ("Abilities", "ability"), ("cues", "cue")],
)
def test_the_tag_links_any_name_of_a_term(name, anchor):
    assert tag(f'"{name}"') == f'<a class="term" href="/rules/#{anchor}">{name}</a>'


def test_the_tag_shows_other_text_as_text_and_stays_at_its_table():
    assert tag('"Baggage" shown', shown="<b>", table_id=7, ruleset=RULESETS["d20"]) == (
        '<a class="term" href="/tables/7/rules/#baggage">&lt;b&gt;</a>'
    )
    assert tag('"Baggage" count', count=0).endswith(">0</a>")


def test_the_tag_refuses_an_unknown_term():
    with pytest.raises(LookupError, match="no term “Critical”"):
        tag('"Critical"')


def test_three_phases_has_its_own_odds_rulings_and_terms(client, db):
    html = client.get(reverse("reference"), {"ruleset": "d12"}).text
    text = words(html)
    assert "1d12 83.3% 58.3% 33.3% 8.3% 2d12, higher 97.2% 82.6% 55.6% 16%" in text
    assert not re.search(r"\b(HP|Talent|Baggage|Director|Lead|Damage)s?\b", text)
    articles = dict(re.findall(r'<article id="([^"]+)">(.*?)</article>', html, re.DOTALL))
    ours = {anchor for anchor, each in articles.items() if "This app's ruling" in each}
    assert ours >= {"making-a-character", "harm", "out", "move", "round", "engaged", "prevention"}
    assert not ours & {"task", "calm", "difficulty", "zone"}
    assert {find(each.label, D12).name for each in (*Phase, *Difficulty)} == {
        "Calm",
        "Tension",
        "Battle",
        "Difficulty",
    }
    assert client.get(reverse("reference"), {"ruleset": "d6"}).status_code == 404


def test_the_tag_knows_only_the_terms_of_its_table():
    table = {"table_id": 7, "ruleset": SimpleNamespace(key=D12)}
    assert 'href="/tables/7/rules/#weakness"' in tag('"Weaknesses"', **table)
    with pytest.raises(LookupError):
        tag('"Baggage"', **table)
