from django import forms

from campaigns.tables.seats.forms import NameField
from rules.rulesets import FIRST_RULESET, RulesetKey


class RenameCampaignForm(forms.Form):
    name = NameField("Campaign name")


class NewCampaignForm(RenameCampaignForm):
    seat_name = NameField("Your name at the table")
    ruleset = forms.ChoiceField(choices=RulesetKey, required=False)

    def clean_ruleset(self) -> str:
        return self.cleaned_data["ruleset"] or FIRST_RULESET.value


class DeleteCampaignForm(forms.Form):
    name = NameField("Type the campaign's name to confirm")
