import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.effect_editor.holders import HOLDERS
from rules.resolvers import effects
from rules.resolvers.effects import EffectError, Situation
from rules.resolvers.effects.verbs.d12 import D12Holder
from rules.resolvers.effects.verbs.d20 import D20Holder
from tests.rules.authoring import row, source, stored

UUID = "11111111-1111-1111-1111-111111111111"
SAMPLES = {"text": "it rains", "flag": True, "skill": UUID, "condition": UUID}


def offered(holder):
    """Rows filled in from the editor's description alone: bare, then with each choice in turn."""
    described = json.loads(json.dumps(effects.vocabulary(holder)))
    for when in described["when"]:
        for do in when["do"]:
            fields = [described["fields"][index] for index in do["fields"]]
            start = {"when": when["value"], "do": do["value"]}
            yield filled(start, fields)
            for field in fields:
                if is_asked(field, filled(start, fields)):
                    yield from (filled({**start, field["name"]: v}, fields) for v in values(field))


def values(field):
    if field["kind"] == "choice":
        return [value for value, _ in field["choices"]]
    return [field["most"]] if field["kind"] == "number" else [SAMPLES[field["kind"]]]


def is_asked(field, data):
    return not field["asked_if"] or data.get(field["asked_if"][0], "") in field["asked_if"][1]


def filled(start, fields):
    data = dict(start)
    for field in fields:
        if field["required"] and is_asked(field, data):
            data.setdefault(field["name"], values(field)[0])
    return data


@pytest.mark.parametrize("holder", HOLDERS.values())
def test_every_offered_row_loads_round_trips_and_reads_as_its_own_sentence(holder):
    said = {}
    for data in offered(holder):
        loaded = effects.load_row(data, holder)
        assert effects.load(json.loads(json.dumps(effects.dump([loaded]))), holder) == (loaded,)
        text = effects.sentence(loaded, {UUID: "Dazed"})
        assert text[0].isupper()
        assert not any(slip in text for slip in ("None", "  ", "…", "_"))
        if loaded.only_if.roll != "attack":  # Where only attacks can be meant, it goes unsaid.
            assert said.setdefault(text, loaded) == loaded


@pytest.mark.parametrize(
    ("holder", "condition", "least"),
    [(D20Holder.ITEM, D20Holder.CONDITION, 50), (D12Holder.TACTIC, D12Holder.CONDITION, 4)],
)
def test_whatever_a_trigger_leaves_behind_can_be_stored_as_a_condition(holder, condition, least):
    left = set()
    for data in offered(holder):
        item = source("Item", holder, data)
        for fired in effects.fire([item], item.rows[0].when, Situation(using="item")):
            if isinstance(fired.change, effects.Lasting) and fired.lasts != "instant":
                left.add(fired.change.source.rows)
    assert len(left) > least
    for rows in left:
        assert effects.load(effects.dump(rows), condition) == rows


def test_every_verb_is_offered_somewhere():
    found = {
        v
        for h in HOLDERS.values()
        for when in effects.triggers_for(h)
        for v in effects.verbs_for(h, when)
    }
    assert found == {*D20Holder.verbs.values(), *D12Holder.verbs.values()}


@pytest.mark.parametrize("holder", HOLDERS.values())
def test_an_author_meets_no_word_of_the_other_ruleset(holder):
    d20 = "Talent|HP|Damage|SP|EP|Baggage|Director|Rest|Respite|Cue|Distance|fight|item"
    foreign = d20 if holder in D12Holder else "Presence|Chance|Harm|Zone|Battle|Weakness|GM"
    sentences = [effects.sentence(effects.load_row(each, holder)) for each in offered(holder)]
    assert not re.findall(rf"\b({foreign})\b", json.dumps([effects.vocabulary(holder), sentences]))


def test_a_tweak_has_no_way_to_add_damage():
    rows = list(offered(D20Holder.TWEAK))
    barred = {"damage_dealt", "free_attack", "grant_skill", "apply_condition"}
    assert not barred & {each["do"] for each in rows}
    hurting = [each for each in rows if each["do"] in ("deal_damage", "damage_taken")]
    assert {each.get("to", "self") for each in hurting} == {"self"}


@pytest.mark.parametrize(
    ("holder", "bad", "part", "words"),
    [
        ("trait", row("wielded", "dice", amount=1), "when", "a Trait cannot act “While wielded”"),
        ("condition", row("rest", "heal", amount=1), "when", "a condition cannot"),
        ("tweak", row("wielded", "damage_dealt", amount=1), "do", "Tweak or Temper can never"),
        ("trait", row("always", "heal", amount=1), "do", "does not fit “Always”"),
        ("trait", row("always", "dice"), "amount", "needs a value"),
        ("trait", row("always", "dice", amount=0), "amount", "would change nothing"),
        ("trait", row("always", "dice", amount=3), "amount", "from -2 to 2"),
        ("trait", row("always", "dice", amount=True), "amount", "whole number"),
        ("trait", row("always", "dice", amount=1, if_talent="luck"), "if_talent", "muscle"),
        ("trait", row("always", "dice", amount=1, if_roll="fate"), "if_roll", "does not fit"),
        ("trait", row("always", "dice", amount=1, if_this_item=True), "if_this_item", "no place"),
        (
            "trait",
            row("always", "dice", amount=1, if_roll="contest", if_reach="melee"),
            "if_reach",
            "no place",
        ),
        ("action", row("on_use", "dice", amount=1), "for", "needs a value"),
        ("action", row("on_use", "heal", amount=1, to="allies"), "within", "needs a value"),
        ("action", row("on_use", "heal", amount=1, to="attacker"), "to", "does not fit"),
        ("action", row("on_use", "remind", text="x" * 201), "text", "the most is 200"),
        ("item", row("carried", "grant_skill", skill="Mend"), "skill", "UUID"),
        (
            "trait",
            row("after_roll", "heal", amount=1, if_die_at_least=9, if_die_at_most=8),
            "if_die_at_most",
            "no die",
        ),
    ],
)
def test_an_error_names_row_and_part(holder, bad, part, words):
    with pytest.raises(EffectError, match=words) as caught:
        effects.load_row(bad, HOLDERS[holder], 2)
    assert str(caught.value).startswith(f"Effect 2, “{part}”: ")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "must be an object"),
        ({"version": 2, "rows": []}, "version “2”"),
        (stored(*[row("always", "dice", amount=1)] * 21), "at most 20"),
        (stored(row("always", "dice", amount=1), "heal"), "Effect 2: "),
    ],
)
def test_a_bad_list_is_refused(data, words):
    with pytest.raises(EffectError, match=words):
        effects.load(data, D20Holder.TRAIT)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)
PARTS = ["when", "do", "amount", "to", "within", "for", "if_roll", "if_applies", "if_this_item"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from(PARTS), JUNK)
def test_any_json_in_any_part_loads_or_is_refused_by_name(part, junk):
    data = {**row("on_use", "dice", amount=1, lasts="scene"), part: junk}
    try:
        effects.load_row(data, D20Holder.ITEM)
        blamed = part
    except EffectError as error:
        blamed = error.part
    assert blamed == part
