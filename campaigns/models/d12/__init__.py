"""The rows that only a Three Phases table has."""

from campaigns.models.d12.battle import Battle, Discovery, Fighter, Side, Zone, ZoneLink
from campaigns.models.d12.phases import Consequence, ScenePhase
