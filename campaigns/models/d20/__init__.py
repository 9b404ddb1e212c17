"""The rows that only a Proscenium table has."""

from campaigns.models.d20.award import Award
from campaigns.models.d20.complication import Complication
from campaigns.models.d20.fight import Combatant, Fight, Party
from campaigns.models.d20.loot import Loot, PreparedLoot
from campaigns.models.d20.props import PropReach
from campaigns.models.d20.respite import Downtime, Respite
