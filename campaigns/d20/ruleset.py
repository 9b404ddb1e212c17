from campaigns.d20.attacks.volleys import carry_on
from campaigns.d20.cast.joining import new_npc
from campaigns.d20.cast.standing import standing
from campaigns.d20.history.ledgers import ledgers
from campaigns.d20.history.origins import note_origins
from campaigns.d20.menus import menu_for
from campaigns.d20.prep.extras import Extras, discard_extras, encounter_of, extras_of, start_extras
from campaigns.d20.rolls.ready import ReadyTalents
from campaigns.d20.stage.encounters import lurk
from campaigns.d20.stage.lineup import placed_in
from campaigns.d20.stage.party_names import present_parties_of
from campaigns.d20.stage.projection import fight_view
from campaigns.d20.stage.turns import call_off, keep_fights_whole, leave_fight
from campaigns.engine.cards.groups import close_groups
from campaigns.engine.leads import players_without_a_lead
from campaigns.engine.projection.buttons import Button, Menu, asks
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import Entrance, Ruleset, Staging
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Campaign, CastMember, PreparedScene, Scene
from campaigns.models.d20 import Complication, Downtime, Fight
from characters.derived.conditions import end_period
from characters.equipment.tweaks.drafts import lose_crafter
from characters.in_play.d20.board import Board
from characters.in_play.d20.marks import Mark
from characters.in_play.d20.state import sheet_of
from characters.in_play.d20.vitals import recheck, recheck_touched, wake
from rules.reference.d20 import departures
from rules.reference.terms import HouseRule
from rules.resolvers.periods import Period
from rules.rulesets import RulesetKey


class Proscenium(Ruleset):
    key = RulesetKey.D20
    pitch = (
        "The fuller game. Talents meet Challenges on d20s, with Twists and Complications. "
        "Leads grow through Methods, trade Equipment and gather Baggage."
    )
    director = "Director"
    lead = "Lead"
    party = "Leads"
    fight = "Stage Play"
    rolled_with = "Talent"
    ready_rolls = ReadyTalents()
    marks = tuple(Mark)
    routine_marks = frozenset({Mark.OUT, Mark.ITEM, Mark.XP, Mark.RESPITE})
    felling_marks = frozenset({Mark.DROP, Mark.DEATH, Mark.OUT})
    trading_marks = frozenset({Mark.TRADE, Mark.ITEM})

    new_npc = staticmethod(new_npc)
    sheet = staticmethod(sheet_of)
    standing = staticmethod(standing)
    lurk = staticmethod(lurk)
    start_prepared = staticmethod(start_extras)
    discard_prepared = staticmethod(discard_extras)
    after_showing = staticmethod(present_parties_of)
    ledgers = staticmethod(ledgers)

    def departures(self, campaign: Campaign) -> list[HouseRule]:
        xp, unarmed = campaign.starting_xp, campaign.unarmed_damage
        return departures(campaign.house_rules, starting_xp=xp, unarmed_damage=unarmed)

    def staging(self, state: TableState, viewer: Viewer, scene: Scene) -> Staging:
        board = Board.in_scene(state, scene)
        if board is None:
            return Staging()
        caption = f"Stage Play · Round {board.fight.round}"
        return Staging(fight_view(board, viewer), caption, frozenset(board.combatants))

    def caption(self, state: TableState, member: CastMember) -> str:
        species = sheet_of(state, member).species
        return species.name if species else ""

    def menu(
        self,
        state: TableState,
        viewer: Viewer,
        name: str,
        member: CastMember | None,
        fight: int | None,
    ) -> Menu | None:
        return menu_for(state, viewer, name, member)

    def end_fight(self, play: Play, scene: Scene) -> None:
        if board := Board.in_scene(play.state, scene):
            call_off(play, board)

    def leave_scene(self, play: Play, member: CastMember) -> None:
        """What lasted for the Scene ends, and the Dropped wake."""
        if board := Board.of(play.state, member):
            leave_fight(play, board, member)
        end_period(play, sheet_of(play.state, member), Period.SCENE)
        can_wake = member.in_play and member.character.has_plot_armour
        if can_wake and sheet_of(play.state, member).down:
            with play.marking("if_down"):
                wake(play, member)

    def leave_cast(self, play: Play, member: CastMember) -> None:
        lose_crafter(play, member)
        rows: list[Complication | Downtime]
        rows = [*play.state.rows(Complication), *play.state.rows(Downtime)]
        for row in rows:
            if row.member_id == member.pk:
                play.archive(row)

    def prepared(self, state: TableState, viewer: Viewer, prepared: PreparedScene) -> Extras:
        return extras_of(state, prepared)

    def prepared_cast(
        self, state: TableState, prepared: PreparedScene
    ) -> dict[CastMember, Entrance]:
        fight = encounter_of(state, prepared)
        return placed_in(Board(state, fight)) if fight else {}

    def after_action(self, play: Play) -> None:
        recheck_touched(play)
        carry_on(play)
        keep_fights_whole(play)
        note_origins(play)
        close_groups(play)

    def after_pack_edit(self, play: Play) -> None:
        for member in play.state.members:
            recheck(play, member)
        self.after_action(play)

    def after_reveal(self, play: Play, sequence: int) -> None:
        for complication in play.state.rows(Complication):
            if complication.sequence == sequence:
                play.update(complication, secret=False)

    def round_in(self, state: TableState, scene: Scene) -> int:
        return next((each.round for each in state.rows(Fight) if each.scene_id == scene.pk), 0)

    def has_turn(self, state: TableState, member: CastMember) -> bool:
        board = Board.of(state, member)
        return bool(board and board.actions_left(member))

    def closing_offers(self, state: TableState) -> tuple[Button, ...]:
        anyone = state.leads or players_without_a_lead(state)
        return (asks("Award XP", "award_xp"),) if anyone else ()
