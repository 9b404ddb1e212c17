"""Scenes set at places, and what play writes on their pages."""

from campaigns.models import Note
from tests.support.in_play import place


def scene_starts_at_a_place(w):
    page = place(w.table, f"Harbour {w.steps}")
    w.do("start_scene", place=page, cast=[*w.state.leads, *w.npcs(w.on_stage)])


def scene_starts_somewhere_secret(w):
    """The place differs between the worlds, and so does what its title suggests."""
    page = place(w.table, f"{w.secret} {('cave', 'tavern')[w.side]}", "directors")
    w.do("start_scene", title=f"Mile {w.steps}", place=page, cast=w.state.leads)


def place_is_named_in_secret(w):
    shared = Note.objects.filter(campaign=w.table.id, topic="place", audience="shared")
    title = w.one(shared.order_by("pk"), w.whim).title
    w.do("say", text=f"[[{title}]]", secret="on")
    w.do("keep_thread", text=f"Burn {title}", kind="goal", secret="on")
    w.do("prepare_scene", place=title)


OPEN = [scene_starts_at_a_place, scene_starts_somewhere_secret]
SECRET = [place_is_named_in_secret]
