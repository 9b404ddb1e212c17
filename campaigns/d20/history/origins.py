from campaigns.engine.runner.play import Play
from campaigns.engine.runner.recorder import Change
from characters.models.d20 import Baggage, Item, Unlock

_KINDS: tuple[type[Item | Baggage | Unlock], ...] = (Item, Baggage, Unlock)


def note_origins(play: Play) -> None:
    """Set `since` on whatever the command gave a Character, so that no command has to."""
    for model in _KINDS:
        label = model._meta.label_lower
        gained = {each["pk"] for each in play.changes if each["model"] == label and _gains(each)}
        for row in play.state.among(model, gained):
            play.update(row, since=play.sequence)


def _gains(change: Change) -> bool:
    before = change["before"]
    made, planned = before.get("archived"), before.get("stage") == Unlock.Stage.PLANNED
    return bool(made or planned or "character_id" in before)
