"""What retiring an entry does to those that rest on it."""

import pytest

from campaigns.models import CastMember
from rules.admin.categories import admin_url
from rules.checks import check_pack
from rules.copying import copy_pack
from rules.files.pack_json import write_json
from rules.models import Pack
from rules.models.d20 import Method, Skill
from tests.rules.admin.pages import errors, page_of, save, text
from tests.rules.files.importing import imported
from tests.support.copies import enable
from tests.support.table import Table


def retire(client, entry):
    """Open the page and press its button. Gives what the page said."""
    url = admin_url(type(entry), "retire", id=entry.pk)
    page = client.get(url)
    assert client.post(url, {"stranded": page.context["keys"]}).status_code == 302
    return text(page)


PARTS = [
    ("d20", "ready_made_leads", lambda lead: lead.species),
    ("d20", "ready_made_leads", lambda lead: lead.skills.last()),
    ("d20", "ready_made_leads", lambda lead: lead.skills.first().method),
    ("d20", "ready_made_leads", lambda lead: lead.equipment.first()),
    ("d12", "ready_made_characters", lambda lead: lead.weapon),
    ("d12", "ready_made_characters", lambda lead: lead.skills.first()),
    ("d12", "ready_made_characters", lambda lead: lead.tactics.first()),
]


@pytest.mark.parametrize(("ruleset", "kind", "part_of"), PARTS)
def test_a_ready_made_lead_hands_out_nothing_retired(client, dana, ruleset, kind, part_of):
    table = Table(ruleset=ruleset)
    original = Pack.objects.get(is_starter=True, ruleset=ruleset)
    pack = copy_pack(pack=original, owner=dana, name="Mine")
    lead = getattr(pack, kind).first()
    lead.name = "Zephyrine"
    lead.save()
    enable(table, pack)
    assert "Zephyrine" in table.ana.reads()

    part = part_of(lead)
    assert "Zephyrine" in retire(client, part)
    assert "Zephyrine" not in table.ana.reads() + table.ana.reads("compendium/")
    table.ana.refused("begin_lead", ready_made=lead)
    assert page_of(lead) in text(client.get(admin_url(Pack, "change", pack.pk)))
    assert "Zephyrine" in " ".join(imported(write_json(pack), "Again", dana).notes)

    assert errors(save(client, page_of(part), retired=False)) == {}
    table.ana.do("begin_lead", ready_made=lead)
    assert CastMember.objects.get().in_play


def test_ticking_retired_on_an_entrys_own_page_names_the_ready_made_lead(client, dana, starter):
    lead = copy_pack(pack=starter, owner=dana, name="Mine").ready_made_leads.first()
    response = save(client, page_of(lead.species), retired="on")
    assert lead.name in text(client.get(response.url))


@pytest.fixture
def jab(pack):
    """Lunge and Flurry are above it, and Boast, of another Method, requires Flurry."""
    fencing, swagger = (Method.objects.create(pack=pack, name=n) for n in ("Fencing", "Swagger"))
    jab, _, flurry = (
        Skill.objects.create(pack=pack, name=name, method=fencing, rank=rank)
        for rank, name in enumerate(("Jab", "Lunge", "Flurry"), 1)
    )
    Skill.objects.create(pack=pack, name="Strut", method=swagger, rank=1)
    Skill.objects.create(pack=pack, name="Boast", method=swagger, rank=2).requires_skills.add(
        flurry
    )
    return jab


def test_a_ranks_only_skill_is_retired_with_all_that_it_strands(client, pack, jab):
    page = retire(client, jab)
    assert all(name in page for name in ("Lunge", "Flurry", "Boast"))
    assert page_of(jab.method) in page
    assert admin_url(Method, "retire", id=jab.method_id) in page
    assert [each.name for each in pack.skills.filter(retired=False)] == ["Strut"]
    assert check_pack(pack) == []


def test_nothing_is_retired_that_the_author_was_not_shown(client, pack, jab):
    url = admin_url(Skill, "retire", id=jab.pk)
    shown = client.get(url).context["keys"]
    Skill.objects.create(pack=pack, name="Feint", method=jab.method, rank=2)
    assert "Feint" in text(client.post(url, {"stranded": shown}))
    assert not pack.skills.filter(retired=True).exists()


def test_a_refused_tick_links_to_the_way_out(client, pack, jab):
    way_out = admin_url(Skill, "retire", id=jab.pk)
    alone = save(client, page_of(jab), retired="on")
    in_its_method = save(client, page_of(jab.method), skills={"Jab": {"retired": "on"}})
    assert way_out in errors(alone)["retired"][0]
    assert way_out in errors(in_its_method)["skills-0-retired"][0]
    assert not pack.skills.filter(retired=True).exists()
