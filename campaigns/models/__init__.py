from campaigns.models.boundary import Boundary
from campaigns.models.campaign import Campaign
from campaigns.models.card import Card
from campaigns.models.cast import CastMember
from campaigns.models.d12.battle import Battle, Discovery, Fighter, Side, Zone, ZoneLink
from campaigns.models.d12.phases import Consequence, ScenePhase
from campaigns.models.d20.award import Award
from campaigns.models.d20.complication import Complication
from campaigns.models.d20.fight import Combatant, Fight, Party
from campaigns.models.d20.loot import Loot, PreparedLoot
from campaigns.models.d20.props import PropReach
from campaigns.models.d20.respite import Downtime, Respite
from campaigns.models.event import Event
from campaigns.models.game_session import GameSession
from campaigns.models.handout import Handout
from campaigns.models.journal import Mention, Note, NoteVersion
from campaigns.models.packs import PackChoice
from campaigns.models.prep import PreparedRole, PreparedScene
from campaigns.models.private_note import PrivateNote
from campaigns.models.scene import Appearance, Scene
from campaigns.models.seat import Seat

__all__ = [
    "Appearance",
    "Award",
    "Battle",
    "Boundary",
    "Campaign",
    "Card",
    "CastMember",
    "Combatant",
    "Complication",
    "Consequence",
    "Discovery",
    "Downtime",
    "Event",
    "Fight",
    "Fighter",
    "GameSession",
    "Handout",
    "Loot",
    "Mention",
    "Note",
    "NoteVersion",
    "PackChoice",
    "Party",
    "PreparedLoot",
    "PreparedRole",
    "PreparedScene",
    "PrivateNote",
    "PropReach",
    "Respite",
    "Scene",
    "ScenePhase",
    "Seat",
    "Side",
    "Zone",
    "ZoneLink",
]
