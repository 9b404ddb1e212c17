"""The models that every ruleset has. A ruleset's own are imported from its package."""

from campaigns.models.boundary import Boundary
from campaigns.models.campaign import Campaign
from campaigns.models.card import Card
from campaigns.models.cast import CastMember
from campaigns.models.clock import Clock
from campaigns.models.desk import DeskItem
from campaigns.models.event import Event
from campaigns.models.game_session import GameSession
from campaigns.models.handout import Handout
from campaigns.models.journal import (
    Attachment,
    Mention,
    Note,
    NoteKey,
    NoteText,
    NoteVersion,
    Revelation,
)
from campaigns.models.map import Map, Pin, ShownMap
from campaigns.models.meeting import Meeting
from campaigns.models.packs import PackChoice
from campaigns.models.persona import Persona
from campaigns.models.prep import PreparedRole, PreparedScene
from campaigns.models.private_note import PrivateNote
from campaigns.models.relation import Relation
from campaigns.models.scene import Appearance, Scene
from campaigns.models.seat import Seat
from campaigns.models.thread import Thread, ThreadMoment
from campaigns.models.timeline import Dated, WorldDate
from rules.rulesets import import_each

# Django learns of a model when it is imported.
import_each("campaigns.models.{key}")
