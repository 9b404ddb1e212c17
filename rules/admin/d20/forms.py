"""What the forms of Proscenium's entries add."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.html import format_html

from rules.admin.categories import admin_url
from rules.admin.forms import EntryForm
from rules.checks import Problem
from rules.models.d20 import Skill
from rules.removal import against_retiring, new_tree_problems
from rules.resolvers.d20.methods import HIGHEST_RANK, SkillKind, usual_sp, usual_xp
from rules.resolvers.effects import Holder, RollKind
from rules.resolvers.effects.d20.usable import Aim
from rules.resolvers.effects.terms import WITH_TALENT
from rules.resolvers.effects.verbs.d20 import D20Holder

AIM_FIELDS = ("target", "most_targets")
ROLL_FIELDS = ("roll", "roll_talent", "roll_challenge")
LIMIT_FIELDS = ("limit", "limit_per")
RANKS = range(1, HIGHEST_RANK + 1)
_USED = [SkillKind.ACTION, SkillKind.CUE]


class D20Form(EntryForm):
    asked_if = {
        **dict.fromkeys(("sp_cost", "target", "range", "roll"), ("kind", _USED)),
        "most_targets": ("target", [aim for aim in Aim if aim.is_chosen]),
        "roll_talent": ("roll", WITH_TALENT),
        "roll_challenge": ("roll", [RollKind.TALENT]),
        "limit_per": ("limit", None),
        "requires_prowess": ("requires_talent", None),
        "rank": ("method", None),
        "xp_cost": ("rank", None),
    }
    usual = {
        "xp_cost": ("rank", {"": 0} | {str(rank): usual_xp(rank) for rank in RANKS}),
        "sp_cost": ("kind", {kind.value: usual_sp(kind) for kind in SkillKind}),
    }

    def _offered(self, name: str) -> QuerySet:
        offered = super()._offered(name)
        if name == "abilities":
            return offered.filter(Q(method=None) | Q(pk__in=self._kept(name)))
        return offered.exclude(pk=self.instance.pk) if name == "requires_skills" else offered


class SkillForm(D20Form):
    rank = forms.TypedChoiceField(
        choices=[("", "—"), *((rank, str(rank)) for rank in RANKS)],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            self.initial["sp_cost"] = usual_sp(SkillKind(self.instance.kind))

    def _holder(self, name: str) -> Holder:
        kind = self.data.get(self.add_prefix("kind")) or self.initial.get("kind")
        return D20Holder(kind) if kind in tuple(SkillKind) else D20Holder.ACTION

    def problems(self) -> list[Problem]:
        edited: list[tuple[Skill, Any]] = [(self.draft, self.cleaned_data["requires_skills"])]
        if problems := super().problems():
            return problems
        if problems := new_tree_problems(self.draft.pack, edited):
            self.name_ways_to_retire()
        return problems

    def name_ways_to_retire(self) -> None:
        """If retiring this Skill would strand others, add an error that gives the alternatives."""
        saved = Skill.objects.filter(pk=self.instance.pk, retired=False).first()
        if saved and self.draft.retired and against_retiring([saved]):
            ways = (
                "Other Skills rest on this one. Write another to take its place, retire the whole "
                'Method, or <a href="{}">retire it along with them</a>.'
            )
            self.add_error("retired", format_html(ways, admin_url(Skill, "retire", id=saved.pk)))
