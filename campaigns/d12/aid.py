"""A Tactic outside Battle, where it costs nothing.

Only what it does for friends works there (our ruling): healing, conditions and reminders. One that
is aimed at an enemy can still help with a Task.
"""

from campaigns.d12.battle.effects import carry_out
from campaigns.d12.battle.tactics import NOT_THEIRS, known_tactics
from campaigns.engine.lines import Line
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.acting import must_be_up
from characters.in_play.d12.aids import aid_effects
from characters.in_play.d12.state import phase_of, sheet_of
from rules.models.d12 import Tactic
from rules.resolvers.d12.terms import Aim, Phase
from rules.resolvers.wording import listed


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
        health = sheet_of(self.state, target).health.label
        return Submit(self.viewer.name_of(target), "target", str(target.pk), health, style="")


@command(AidForm)
def aid(play: Play, *, member: CastMember, tactic: Tactic, target: CastMember | None) -> None:
    state = play.state
    if phase_of(state, state.scene_of(member)) is Phase.BATTLE:
        raise Stale("A Battle has begun, so Tactics cost Chance. Use it on your turn.")
    if not (effects := aid_effects(state, tactic)):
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
