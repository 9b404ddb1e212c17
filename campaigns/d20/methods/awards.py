"""Awarding XP, and noticing XP that could be spent."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.urls import reverse

from campaigns.cast import choices
from campaigns.d20.methods.legality import staying_legal
from campaigns.d20.state import downtime_of, sheet_of
from campaigns.log.lines import Line
from campaigns.models import CastMember
from campaigns.projection.buttons import links
from campaigns.projection.loose_ends import LooseEnd, loose_end
from campaigns.projection.viewer import Viewer
from campaigns.runner.fields import RowsField
from campaigns.runner.forms import CommandForm, Submit
from campaigns.runner.play import Play
from campaigns.runner.refusals import Refusal
from campaigns.runner.registry import command
from campaigns.state import TableState, remembered
from characters.d20.unlocks import Standing
from rules.resolvers.wording import listed

USUAL_AWARDS = (1, 2, 4)
MOST_XP = 999
living_leads = choices.members(lambda _, each: each.is_lead and not each.character.perished)


class AwardForm(CommandForm):
    heading = "Award XP"
    submits_label = "How much, each?"
    submits = (
        *(Submit(f"+{xp} XP", "usual", str(xp), style="") for xp in USUAL_AWARDS),
        Submit("As typed", style=""),
    )

    members = RowsField(living_leads, label="To", missing=choices.NOT_IN_CAST)
    reason = forms.CharField(label="For what? (optional)", max_length=150, required=False)
    amount = forms.IntegerField(
        label="Another amount",
        min_value=-MOST_XP,
        max_value=MOST_XP,
        required=False,
        help_text="A negative number corrects an earlier award.",
    )
    usual = forms.IntegerField(min_value=1, max_value=max(USUAL_AWARDS), required=False)

    def prepare(self) -> None:
        everyone = [lead.pk for lead, _ in living_leads(self.state, self.viewer)]
        self.initial.setdefault("members", everyone)

    def clean(self) -> None:
        typed, usual = self.cleaned_data.get("amount"), self.cleaned_data.get("usual")
        if typed and usual and typed != usual:
            self.add_error("amount", f"Press “As typed” for {typed}, or clear this for {usual}.")
        elif not (typed or usual or self.errors):
            self.add_error("amount", "Type a number other than 0, or press one of the amounts.")

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        usual = data.pop("usual")
        return data | {"amount": usual or data["amount"]}


@command(AwardForm, director_only=True)
def award_xp(play: Play, *, members: list[CastMember], amount: int, reason: str) -> None:
    for member in members:
        if (total := sheet_of(play.state, member).xp.maximum) + amount < 0:
            raise Refusal(f"{member.shown_name} has only {total} XP in all.")
        with staying_legal(play, member):
            play.update(member.character, xp_awarded=member.character.xp_awarded + amount)
    verb = "gain" if amount > 0 else "lose"
    what = f"{verb}s {abs(amount)} XP" if len(members) == 1 else f"each {verb} {abs(amount)} XP"
    who = listed(member.shown_name for member in members)
    play.log(Line(who, what, quote=reason, mark="xp", amount=amount), about=members)


@remembered
def can_spend(state: TableState, lead: CastMember) -> bool:
    return Standing(sheet_of(state, lead)).can_spend()


@loose_end
def _unspent_xp(state: TableState, viewer: Viewer) -> Iterator[LooseEnd]:
    """XP that buys nothing yet is not owed to anyone."""
    for lead in state.leads:
        if viewer.acts_for(lead) and can_spend(state, lead):
            now = bool(downtime_of(state, lead))
            url = reverse("methods", args=[state.campaign.pk, lead.pk])
            yield LooseEnd(
                f"xp-{lead.pk}",
                f"{lead.shown_name} has {sheet_of(state, lead).xp.left} XP unspent",
                "to spend before this Respite ends" if now else "to spend at the next Respite",
                (links("Methods", url),),
                pressing=now and viewer.plays(lead),
            )
