"""What the effects written in a dialog may name."""

from campaigns.runner.forms import CommandForm
from rules.effect_editor import EffectsField, references_in
from rules.models import Skill


def offer_references(form: CommandForm) -> None:
    """The campaign's Skills and conditions. Players get no Ability: some are an NPC's secret."""
    skills = () if form.viewer.is_director else form.state.library.all(Skill)
    secret = {str(skill.uuid) for skill in skills if skill.is_ability}
    references = references_in(form.state.campaign.packs)
    for field in form.fields.values():
        if isinstance(field, EffectsField):
            field.references = [each for each in references if each.uuid not in secret]
