"""A Tactic outside Battle, where it costs nothing.

Only what it does for friends works there (our ruling): healing, conditions and reminders. One that
is aimed at an enemy can still help with a Task.
"""

from campaigns.cast import choices
from campaigns.d12.battle.effects import carry_out
from campaigns.d12.battle.tactics import NOT_THEIRS, known_tactics
from campaigns.d12.cast.harm import must_be_up
from campaigns.d12.state import phase_of, sheet_of
from campaigns.log.lines import Line
from campaigns.models import CastMember
from campaigns.runner.fields import RowField
from campaigns.runner.forms import CommandForm, Submit
from campaigns.runner.play import Play
from campaigns.runner.refusals import Refusal, Stale
from campaigns.runner.registry import command
from campaigns.state import TableState
from rules.models import Tactic
from rules.resolvers.d12 import moments
from rules.resolvers.d12.terms import Aim, Phase
from rules.resolvers.effects import Fired, Lasts
from rules.resolvers.effects.verbs.d12 import ApplyCondition, Heal, Remind, RemoveCondition
from rules.resolvers.wording import listed

AIDS = (Heal, ApplyCondition, RemoveCondition, Remind)


def _effects(state: TableState, tactic: Tactic) -> list[Fired]:
    """Without what lasts until a next turn, since there are no turns."""
    fired = () if Aim(tactic.target).is_hostile else moments.on_use(state.library.source(tactic))
    return [e for e in fired if isinstance(e.change, AIDS) and e.lasts is not Lasts.NEXT_TURN]


def aids_of(state: TableState, member: CastMember) -> list[Tactic]:
    """The Tactics that they could use this way now."""
    if phase_of(state, state.scene_of(member)) is Phase.BATTLE or not member.in_play:
        return []
    return [tactic for tactic in sheet_of(state, member).tactics if _effects(state, tactic)]


class AidForm(CommandForm):
    lede = "Outside Battle it costs no Chance, and only its healing and conditions work."
    preface = "campaigns/d12/battle/tactic.html"
    submits: tuple[Submit, ...] = (Submit("Use it"),)

    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    tactic = RowField(known_tactics, missing=NOT_THEIRS)
    target = RowField(choices.anyone, missing=choices.NOT_IN_CAST, required=False)

    def prepare(self) -> None:
        member, scene_of = self.row("member"), self.state.scene_of
        self.narrow("tactic", sheet_of(self.state, member).tactics)
        present = self.state.cast_of(scene) if (scene := scene_of(member)) else self.state.leads
        self.narrow("target", [each for each in present if scene_of(each) == scene])

    def draw(self) -> None:
        tactic = self.row("tactic")
        self.heading = f"{self.row('member').shown_name}'s Tactic"
        self.card = self.state.library.card(tactic)
        if Aim(tactic.target).is_chosen:
            self.submits_label = "On whom?"
            self.submits = tuple(map(self._submit, self._row_field("target").rows.values()))

    def _submit(self, target: CastMember) -> Submit:
        health = sheet_of(self.state, target).health
        return Submit(self.viewer.name_of(target), "target", str(target.pk), health, style="")


@command(AidForm)
def aid(play: Play, *, member: CastMember, tactic: Tactic, target: CastMember | None) -> None:
    state = play.state
    if phase_of(state, state.scene_of(member)) is Phase.BATTLE:
        raise Stale("A Battle has begun, so Tactics cost Chance. Use it on your turn.")
    if not (effects := _effects(state, tactic)):
        raise Refusal(f"Outside Battle, {tactic.name} can only help with a Task.")
    must_be_up(play, member)
    targets = _targets(state, member, Aim(tactic.target), target)
    others = [each for each in targets if each != member]
    on = f" on {listed(each.shown_name for each in targets)}" if others else ""
    line = Line(member.shown_name, f"uses {tactic.name}{on}", details=play.on_behalf_of(member))
    play.log(line, about=[member, *others])
    carry_out(play, None, member, effects, targets)


def _targets(
    state: TableState, member: CastMember, aim: Aim, chosen: CastMember | None
) -> list[CastMember]:
    if aim is Aim.ALL_ALLIES:
        return [lead for lead in state.leads if state.scene_of(lead) == state.scene_of(member)]
    if aim is Aim.SELF:
        return [member]
    if chosen is None:
        raise Refusal("Choose a target.")
    return [chosen]
