"""The dialog for using a Skill or an item."""

from typing import Any

from django import forms

from campaigns.d20.attacks import aiming
from campaigns.d20.attacks.strikes import Strike, profile_of
from campaigns.d20.moves import ActionForm
from campaigns.d20.rolls.ticks import tick_field
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import DiceField, HiddenTick, RowsField, TermField, TickField
from campaigns.engine.runner.forms import Submit
from campaigns.engine.runner.refusals import Stale
from campaigns.models import CastMember
from characters.in_play.d20.areas import in_area
from characters.in_play.d20.board import Board, allies_of, distance, within
from characters.in_play.d20.costs import Usage, objections, usages
from characters.in_play.d20.state import sheet_of
from rules.cards import entry_card
from rules.models.d20 import Skill
from rules.resolvers.d20.terms import Challenge
from rules.resolvers.effects import RollKind
from rules.resolvers.effects.d20 import roll_effects
from rules.resolvers.effects.d20.usable import Aim


class UseForm(ActionForm):
    """Asks only what this Skill or item needs. With one target, choosing it is the last tap."""

    preface = "campaigns/d20/stage/usage.html"
    more_fields = ("ticked", "dice", "aim_first")
    more_label = "Real dice, a Twist, or whatever applies"
    takes_focus = False
    # The hidden field that names the Skill or item.
    naming = ""

    targets = RowsField(choices.whole_cast, required=False, missing=choices.NOT_IN_CAST)
    # Sent by the dialog, so that unticking everyone is not read as "everyone in the area".
    listed = forms.CharField(required=False, widget=forms.HiddenInput, initial="on")
    in_story = TickField(widget=HiddenTick)
    challenge = TermField(Challenge, label="The Challenge that the Director sets")
    dice = DiceField()
    aim_first = TickField(label="Show the card first, so that a Twist can be offered")

    def prepare(self) -> None:
        super().prepare()
        member = self.row("member")
        self.usage = self._usage(member)
        self._ask_for_roll(member, self.usage)

    def draw(self) -> None:
        member, usage = self.row("member"), self.usage
        entry = usage.held.entry if usage.held else self.state.library.get(Skill, usage.skill or 0)
        self.card = entry_card(entry, self.state.library.names_in(entry.pack_id), {}, learnt=True)
        self.warnings = list(objections(self.state, member, usage))
        self.heading, self.submits = usage.name, (Submit(f"Use {usage.name}"),)
        self._ask_for_targets(member, usage)
        if "targets" in self.fields and not Board.of(self.state, member):
            self._offer_no_target(usage)

    def _offer_no_target(self, usage: Usage) -> None:
        """Outside Stage Play the target is often a door or a crowd, which is not in the cast."""
        style = "" if usage.usable.target is Aim.ENEMY else "muted"
        other = Submit("Something else", "in_story", "on", "The Director tells what follows", style)
        usable = () if self.fields["targets"].widget.is_hidden else self.submits
        self.submits = tuple(sorted((*usable, other), key=lambda each: each.style == "muted"))

    def _usage(self, member: CastMember) -> Usage:
        wanted = {self.naming: str((self.data or self.initial).get(self.naming))}
        for usage in usages(sheet_of(self.state, member)):
            if {field: str(pk) for field, pk in usage.naming[1].items()} == wanted:
                return usage
        raise Stale(f"{self.viewer.name_of(member)} does not have that.")

    def _ask_for_roll(self, member: CastMember, usage: Usage) -> None:
        roll = usage.usable.roll
        if not (roll and roll.kind is RollKind.TALENT and roll.challenge is None):
            del self.fields["challenge"]
        if usage.attacks:
            situation = Strike(member.pk, [], profile_of(usage)).situation
            if ticks := roll_effects(sheet_of(self.state, member).sources, situation).ticks:
                self.fields["ticked"] = tick_field(ticks)
        if not usage.rolls_at_once:
            del self.fields["aim_first"]
            self.fields["dice"].widget = forms.HiddenInput()

    def _ask_for_targets(self, member: CastMember, usage: Usage) -> None:
        state, aim, field = self.state, usage.usable.target, self.fields["targets"]
        if aim is Aim.SELF:
            del self.fields["targets"]
            return
        around = aiming.on_hand(state, self.viewer, member)
        if not aim.is_chosen:
            around = [each for each in in_area(state, member, usage) if self.viewer.sees(each)]
            self.initial["targets"] = [each.pk for each in around]
            field.label = "It reaches"
        elif aim is Aim.ENEMY or usage.attacks:
            around = aiming.foes_first(state, member, around)
        else:
            friends = [member, *allies_of(state, member)]
            around.sort(key=lambda each: (each not in friends, each == member))
        hints = {each: self._hint(member, usage, each) for each in around}
        if not around:
            field.widget = forms.HiddenInput()
            self.initial.pop("targets", None)
            self.warnings.append("There is no Character for it to reach.")
        elif aim.is_chosen and usage.usable.most_targets == 1:
            self.submits_label = "Choose the target"
            self.submits = tuple(self._submit(member, each, hint) for each, hint in hints.items())
        else:
            name = self.viewer.name_of
            field.widget.choices = [
                (each.pk, f"{name(each)} · {hint}" if hint else name(each))
                for each, hint in hints.items()
            ]
            if aim.is_chosen:
                field.label = f"Up to {usage.usable.most_targets} targets"

    def _hint(self, member: CastMember, usage: Usage, target: CastMember) -> str:
        apart = distance(self.state, member, target) if target != member else None
        if apart and apart > usage.usable.range:
            return f"{apart.label}: out of range"
        if usage.usable.target is Aim.ENEMY and target in allies_of(self.state, member):
            return "Ally"
        hints = [apart.label] if apart else []
        if sheet_of(self.state, target).down:
            hints.append("Dropped")
        if usage.attacks:
            hints.append(aiming.chance(self.state, member, profile_of(usage), target))
        return " · ".join(hints)

    def _submit(self, member: CastMember, target: CastMember, hint: str) -> Submit:
        friend = target == member or target in allies_of(self.state, member)
        fits = {Aim.ALLY: friend, Aim.ENEMY: not friend}.get(self.usage.usable.target, True)
        in_range = within(self.state, member, target, self.usage.usable.range)
        style = "btn-primary" if fits and in_range else "muted"
        return Submit(self.viewer.name_of(target), "targets", str(target.pk), hint, style)

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        del arguments[self.naming]
        return {**arguments, "usage": self.usage}


class UseSkillForm(UseForm):
    naming = "skill"

    skill = forms.IntegerField(widget=forms.HiddenInput)


class UseItemForm(UseForm):
    naming = "item"

    item = forms.IntegerField(widget=forms.HiddenInput)
