"""The kinds that the engine itself reads."""

from campaigns.engine.kinds import Stored, of_characters, of_open_scenes, of_table, through
from campaigns.models import Appearance, Card, CastMember, PackChoice, Scene
from characters.models import ActiveCondition, Tally

KINDS = [
    Stored(CastMember, loaded=through("campaign", bringing="character")),
    Stored(Scene, loaded=through("campaign", ended=False)),
    Stored(Appearance, loaded=of_open_scenes),
    Stored(Card, loaded=of_table),
    Stored(PackChoice, loaded=of_table),
    Stored(ActiveCondition, loaded=of_characters),
    Stored(Tally, loaded=of_characters),
]
