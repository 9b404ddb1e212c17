from campaigns.d12.battle.actions import Action, may
from campaigns.d12.battle.prepared import battle_of, detach, lurk, open_battle, placed_on
from campaigns.d12.battle.upkeep import close_battle, keep_battles_whole
from campaigns.d12.cast.harm import recheck_affected, recheck_everyone
from campaigns.d12.cast.joining import new_npc
from campaigns.d12.cast.standing import standing
from campaigns.d12.menus import menu_for
from campaigns.d12.staging import staging
from campaigns.d12.tasks.lapsing import clear_lapsed
from campaigns.d12.tasks.ready import ReadyTasks
from campaigns.d12.zones.board import Board
from campaigns.engine.cards.groups import close_groups
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import Entrance, Ruleset
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Campaign, CastMember, PreparedScene, Scene
from characters.derived.conditions import end_period
from characters.in_play.d12.marks import Mark
from characters.in_play.d12.state import sheet_of
from rules.reference.d12 import departures
from rules.reference.terms import HouseRule
from rules.resolvers.periods import Period
from rules.rulesets import RulesetKey


class ThreePhases(Ruleset):
    key = RulesetKey.D12
    pitch = (
        "The lighter game. One d12 carries you through Calm and Tension. "
        "Battles are fought over Zones, with Chance to spend and Weaknesses to find."
    )
    director = "GM"
    lead = "Character"
    party = "party"
    fight = "Battle"
    ready_rolls = ReadyTasks()
    marks = tuple(Mark)
    routine_marks = frozenset({Mark.THREAT, Mark.GRANT})
    felling_marks = frozenset({Mark.OUT})

    new_npc = staticmethod(new_npc)
    sheet = staticmethod(sheet_of)
    standing = staticmethod(standing)
    staging = staticmethod(staging)
    menu = staticmethod(menu_for)
    lurk = staticmethod(lurk)
    discard_prepared = staticmethod(detach)

    def departures(self, campaign: Campaign) -> list[HouseRule]:
        return departures(
            add=campaign.add_2d12,
            unarmed_presence=campaign.unarmed_presence,
            harm_limit=campaign.harm_limit,
        )

    def caption(self, state: TableState, member: CastMember) -> str:
        weapon = sheet_of(state, member).weapon
        return weapon.name if weapon else ""

    def end_fight(self, play: Play, scene: Scene) -> None:
        if board := Board.in_scene(play.state, scene):
            close_battle(play, board)

    def leave_scene(self, play: Play, member: CastMember) -> None:
        end_period(play, sheet_of(play.state, member), Period.SCENE)
        if board := Board.of(play.state, member):
            play.archive(board.fighter(member))

    def leave_cast(self, play: Play, member: CastMember) -> None:
        """Nothing to do: all of a Character's Battle rows go when they leave the Scene."""

    def after_pack_edit(self, play: Play) -> None:
        recheck_everyone(play)
        self.after_action(play)

    def after_action(self, play: Play) -> None:
        recheck_affected(play)
        keep_battles_whole(play)
        clear_lapsed(play)
        close_groups(play)

    def prepared(self, state: TableState, viewer: Viewer, prepared: PreparedScene) -> str:
        battle = battle_of(state, prepared)
        return battle.name if battle else ""

    def prepared_cast(
        self, state: TableState, prepared: PreparedScene
    ) -> dict[CastMember, Entrance]:
        battle = battle_of(state, prepared)
        return placed_on(Board(state, battle)) if battle else {}

    def start_prepared(self, play: Play, prepared: PreparedScene, scene: Scene) -> None:
        if battle := battle_of(play.state, prepared):
            open_battle(play, Board(play.state, battle), scene)

    def round_in(self, state: TableState, scene: Scene) -> int:
        board = Board.in_scene(state, scene)
        return board.battle.round if board else 0

    def has_turn(self, state: TableState, member: CastMember) -> bool:
        board = Board.of(state, member)
        return bool(board and may(board, member, Action.ATTACK))
