"""Relations and dates, in the open and in one world alone."""

from campaigns.models import PreparedScene, Relation, WorldDate
from campaigns.world.journal.picking import key_of
from tests.support.journal import write


def _relate(w, page, words, other, **fields):
    assert w.do("add_relation", page=key_of(page), words=words, other=other, **fields)
    return Relation.objects.latest("pk")


def _lead(w, by=None):
    return w.one(w.state.leads, by).shown_name


def player_notes_a_relation(w):
    npc = w.one(w.npcs(lambda each: not each.hidden))
    _relate(w, npc, f"follows {w.steps}", _lead(w), by=w.ana, way=w.one(["backwards", "mutual"]))


def relation_is_revealed(w):
    """Its end may be hidden or disguised, and its first words were a secret."""
    relation = _relate(w, w.one(w.npcs()), w.secret, _lead(w))
    w.do("edit_relation", relation=relation, words=f"owes {w.steps}")
    assert w.do("reveal_relation", relation=relation)


def relation_is_taken_back(w):
    one, other, *_ = w.state.leads
    relation = _relate(w, one, w.secret, other.shown_name, known="on")
    assert w.do(w.one(["hide_relation", "remove_relation"]), relation=relation)


def scene_is_dated(w):
    assert w.do("date_scene", scene=w.scene, words=f"Day {w.steps}", side=w.one(["", "before"]))


def npc_is_dated(w):
    npc = w.one(w.npcs())
    assert w.do("date_page", page=key_of(npc), preset="on", words=f"Year {w.steps}")


OPEN = [
    player_notes_a_relation,
    relation_is_revealed,
    relation_is_taken_back,
    scene_is_dated,
    npc_is_dated,
]


def relations_are_kept_secret(w):
    """One is secret itself, and one has a secret page at its end."""
    page = write(w.dee, w.secret, audience="directors")
    _relate(w, page, w.secret, _lead(w, w.whim), known="on")
    one, other, *_ = w.state.leads
    _relate(w, one, w.secret, other.shown_name)


def secrets_are_dated(w):
    """On a date of their own among the others, and on one that Players may know."""
    dates = [*WorldDate.objects.filter(campaign=w.table.id), ""]
    page = write(w.dee, w.secret, audience="directors")
    assert w.do("date_page", page=page.title, words=w.secret, beside=w.one(dates, w.whim))
    prepared = PreparedScene.objects.filter(campaign=w.table.id).exclude(pk__in=w.planned)
    words = w.one(dates[:-1], w.whim).words
    w.do("date_prepared_scene", prepared=w.one(prepared.order_by("pk"), w.whim), words=words)


SECRET = [relations_are_kept_secret, secrets_are_dated]
