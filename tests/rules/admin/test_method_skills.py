import pytest

from rules.admin.categories import admin_url
from rules.models.d20 import Method, NpcTemplate, Skill
from tests.rules.admin.pages import errors, page_of, save
from tests.rules.authoring import row, stored

DIE = stored(row("always", "dice", amount=1))


def write(client, *skills):
    return save(client, admin_url(Method, "add"), name="Fencing", new_skills=skills)


@pytest.fixture
def fencing(client, pack):
    assert not errors(
        write(
            client,
            {"key": "a", "name": "Poise", "rank": 1, "kind": "trait", "sp_cost": 0, "effects": DIE},
            {"name": "Lunge", "rank": 2, "requires_skills": ["a", "b"]},
            {"key": "b", "name": "Jab", "rank": 1},
            {"rank": 3, "xp_cost": 6},
        )
    )
    return pack.methods.get()


def needs(method, name):
    return [each.name for each in method.skills.get(name=name).requires_skills.all()]


def test_a_whole_method_is_saved_at_once(pack, fencing):
    assert [each.name for each in pack.skills.all()] == ["Jab", "Poise", "Lunge"]
    assert fencing.skills.get(name="Poise").effects == DIE
    assert fencing.skills.get(name="Jab").sp_cost == 1
    assert needs(fencing, "Lunge") == ["Jab", "Poise"]


def test_an_unreachable_rank(client, pack):
    found = errors(write(client, {"name": "Jab", "rank": 1}, {"name": "Coup", "rank": 3}))
    message = "Rank 3 cannot be reached: Fencing has no Rank 2 Skill on offer."
    assert found == {"skills-1-rank": [message]}
    assert not pack.methods.exists()


def test_circular_prerequisites_among_new_skills(client, pack):
    jab = {"key": "a", "name": "Jab", "rank": 1, "requires_skills": ["b"]}
    cut = {"key": "b", "name": "Cut", "rank": 1, "requires_skills": ["a"]}
    found = errors(write(client, jab, cut))
    message = "Its prerequisites go in a circle: Jab needs Cut needs Jab."
    assert found["skills-0-requires_skills"] == [message]


def test_two_new_skills_of_one_name(client, pack):
    assert list(errors(write(client, *[{"name": "Jab", "rank": 1}] * 2))) == ["skills-1-name"]


def test_a_fault_in_the_method_keeps_the_skills_as_typed(client, pack):
    skill = {"name": "Poise", "rank": 1, "kind": "trait", "sp_cost": 0, "effects": DIE}
    response = save(client, admin_url(Method, "add"), pack="", new_skills=[skill])
    assert list(errors(response)) == ["name", "pack"]
    assert 'value="Poise"' in response.text
    assert '<effect-editor holder="trait"' in response.text


def test_deleting_a_skill_takes_it_out_of_its_siblings_prerequisites(client, fencing):
    assert not errors(save(client, page_of(fencing), skills={"Jab": {"DELETE": "on"}}))
    assert needs(fencing, "Lunge") == ["Poise"]


def test_a_rank_cannot_be_emptied_under_the_next(client, fencing):
    skills = {"Jab": {"DELETE": "on"}, "Poise": {"retired": "on"}}
    assert "skills-2-rank" in errors(save(client, page_of(fencing), skills=skills))
    assert fencing.skills.count() == 3


def test_a_skill_that_is_named_elsewhere_is_not_deleted(client, pack, fencing):
    NpcTemplate.objects.create(pack=pack, name="Bravo").skills.add(pack.skills.get(name="Lunge"))
    found = errors(save(client, page_of(fencing), skills={"Lunge": {"DELETE": "on"}}))
    assert found["skills"][0] == "The NPC template “Bravo” names Lunge, under “Skills”."


def test_retiring_a_method_may_not_strand_another(client, pack, fencing):
    duelling = Method.objects.create(pack=pack, name="Duelling")
    coup = Skill.objects.create(pack=pack, name="Coup", method=duelling, rank=1)
    coup.requires_skills.add(pack.skills.get(name="Jab"))
    found = errors(save(client, page_of(fencing), retired="on"))
    assert found == {"skills": ["Skill “Coup”: It needs Jab, which is not on offer."]}


def test_a_skills_own_page_checks_the_tree_too(client, pack, fencing):
    found = errors(save(client, page_of(pack.skills.get(name="Lunge")), rank=3))
    assert list(found) == ["rank"]


def test_a_method_of_sixty_skills_can_be_posted(client, pack):
    assert not errors(write(client, *({"name": f"Cut {n}", "rank": 1} for n in range(60))))
    assert pack.skills.count() == 60
