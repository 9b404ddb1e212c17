from campaigns.engine.kinds import Stored, of_table, through
from campaigns.models.d20 import Combatant, Complication, Fight, Party

KINDS = [
    Stored(Fight, loaded=of_table),
    Stored(Party, loaded=through("fight__campaign")),
    Stored(Combatant, loaded=through("member__campaign")),
    Stored(Complication, loaded=of_table),
]
