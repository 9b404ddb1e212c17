"""What the effects written in a dialog may name."""

from campaigns.engine.runner.forms import CommandForm
from rules.effect_editor import EffectsField, Referable, references_in
from rules.models import REFERRED
from rules.models.d20 import Skill


def offer_references(form: CommandForm) -> None:
    """The campaign's Skills and conditions. Players get no Ability: some are an NPC's secret."""
    skills = () if form.viewer.is_director else form.state.library.all(Skill)
    secret = {str(skill.uuid) for skill in skills if skill.is_ability}
    references = [_labelled(form, each) for each in references_in(form.state.campaign.packs)]
    for field in form.fields.values():
        if isinstance(field, EffectsField):
            field.references = [each for each in references if each.uuid not in secret]


def _labelled(form: CommandForm, named: Referable) -> Referable:
    library = form.state.library
    entry = library.find(REFERRED[form.state.campaign.ruleset][named.kind], named.uuid)
    return named._replace(name=library.label(entry)) if entry else named
