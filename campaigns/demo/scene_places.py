"""Where the demos' Scenes are set. Their pages are written last, as they name people met later."""

from campaigns.demo.troupe import Troupe
from campaigns.models import Note, PreparedScene, Scene
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal.writing import NoteDraft, add_note

# By the title of the Scene: that of its place, and what to write if it has no page yet.
LANTERN_ROAD = {
    "The Harrow Playhouse": ("The Harrow Playhouse", "Two hundred seats, all seized for debt."),
    "Gallows Moor": ("Gallows Moor", "No gallows now, and still nobody stops to eat here."),
    "The Night Market at Wick": ("Wick", ""),
    "Ambush at the Toll Bridge": ("The Toll Bridge", ""),
    "The Last Lamp": ("The Last Lamp", "The inn at the road's end. Its cellar is full of wicks."),
}
EVENING_POST = {
    "The Slipway": ("The Slipway", "Where the post comes ashore, and [[The tide road]] begins."),
    "The Old Sluice": ("The Old Sluice", "A gate, a winch house, and the only dry way across."),
    "The Last Address": ("The Last Address", "Forty years of letters, and not one answered."),
}


def set_scenes(troupe: Troupe, places: dict[str, tuple[str, str]]) -> None:
    """It logs nothing, so that Undo on the demo's table still takes back a move."""
    for model, audience in ((Scene, Audience.SHARED), (PreparedScene, Audience.DIRECTORS)):
        scenes = model.objects.filter(campaign=troupe.table_id, title__in=places).order_by("pk")
        for scene in scenes:
            scene.place = _page(troupe, *places[scene.title], audience)
            scene.save(update_fields=["place"])
            Note.objects.filter(pk=scene.place.pk).update(drawing=scene.backdrop.drawing.value)


def _page(troupe: Troupe, title: str, text: str, audience: str) -> Note:
    written = Note.objects.filter(campaign=troupe.table_id, topic=Topic.PLACE, title=title).first()
    draft = NoteDraft(title, Topic.PLACE, audience, text)
    return written or add_note(seat=troupe.director, draft=draft, insist=True)
