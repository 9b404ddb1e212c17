from campaigns.engine.kinds import Stored, of_characters, of_open_scenes, of_table, through
from campaigns.models.d12 import Battle, Consequence, Discovery, Fighter, ScenePhase, Zone, ZoneLink
from characters.models.d12 import D12Stats, KnownSkill, KnownTactic

KINDS = [
    Stored(ScenePhase, loaded=of_open_scenes),
    Stored(Consequence, loaded=through("scene__campaign")),
    Stored(Battle, loaded=of_table),
    Stored(Zone, loaded=through("battle__campaign")),
    Stored(ZoneLink, loaded=through("one__battle__campaign")),
    Stored(Fighter, loaded=through("member__campaign")),
    Stored(Discovery, loaded=through("member__campaign")),
    Stored(D12Stats, loaded=of_characters),
    Stored(KnownSkill, loaded=of_characters),
    Stored(KnownTactic, loaded=of_characters),
]
