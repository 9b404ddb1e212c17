"""The list and the page of each kind of Proscenium entry."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Max, QuerySet
from django.http import HttpRequest

from rules.admin.entries import (
    AIM_FIELDS,
    EFFECTS,
    HEAD,
    LIMIT_FIELDS,
    RETIRED,
    ROLL_FIELDS,
    EntryAdmin,
    section,
)
from rules.admin.forms import SkillForm
from rules.admin.method_skills import SKILL_FIELDS, SkillInline
from rules.models.d20 import (
    BaggageSuggestion,
    Condition,
    Equipment,
    Method,
    NpcTemplate,
    ReadyMadeLead,
    Skill,
    Species,
    TweakIdea,
)
from rules.resolvers.d20.terms import Talent

_PROWESS = section("Prowess", tuple(talent.value for talent in Talent))


@admin.register(Method)
class MethodAdmin(EntryAdmin):
    fieldsets = (HEAD, RETIRED)
    inlines = [SkillInline]
    columns = ("skill_count", "ranks")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        counts = {"skill_count": Count("skills"), "ranks": Max("skills__rank")}
        counted: QuerySet = super().get_queryset(request).annotate(**counts)
        return counted.order_by("name")

    @admin.display(description="Skills", ordering="skill_count")
    def skill_count(self, method: Any) -> Any:
        return method.skill_count

    @admin.display(description="Ranks", ordering="ranks")
    def ranks(self, method: Any) -> Any:
        return method.ranks


class PlaceFilter(admin.SimpleListFilter):
    title = "Skills or Abilities"
    parameter_name = "only"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("abilities", "Abilities"), ("skills", "Skills of Methods")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        only = self.value()
        return queryset.filter(method__isnull=only == "abilities") if only else queryset


@admin.register(Skill)
class SkillAdmin(EntryAdmin):
    form = SkillForm
    fieldsets = (
        section(
            None, ("name", "pack"), ("kind", "sp_cost", "method", "rank", "xp_cost"), "description"
        ),
        *SKILL_FIELDS[1:],
    )
    columns = ("kind", "method", "rank", "xp_cost", "sp_cost")
    filters = (PlaceFilter, "kind", ("method", admin.RelatedOnlyFieldListFilter))
    ordering = ["method__name", "rank", "name"]


@admin.register(Equipment)
class EquipmentAdmin(EntryAdmin):
    fieldsets = (
        section(None, ("name", "pack"), ("rarity", "hands", "uses"), "description"),
        section("As a weapon", ("damage", "damage_type", "affinity", "range")),
        EFFECTS,
        section(
            "Using it: cost, target and roll",
            ("sp_cost", *LIMIT_FIELDS),
            (*AIM_FIELDS, *ROLL_FIELDS),
            classes=["collapse"],
        ),
        RETIRED,
    )
    columns = ("rarity", "hands", "damage", "affinity")
    filters = ("rarity", "hands", "affinity")


@admin.register(Species)
class SpeciesAdmin(EntryAdmin):
    fieldsets = (
        HEAD,
        section("Stats", ("hp_shift", "sp_shift", "ep_shift", "xp_shift")),
        _PROWESS,
        section(None, "abilities", "effects"),
        RETIRED,
    )
    columns = ("hp_shift", "sp_shift", "ep_shift", "xp_shift")


@admin.register(NpcTemplate)
class NpcTemplateAdmin(EntryAdmin):
    fieldsets = (
        HEAD,
        section("Stats", ("hp", "sp", "ep", "defense")),
        _PROWESS,
        section(None, "skills", "equipment"),
        RETIRED,
    )
    columns = ("hp", "defense")
    filters = ("defense",)
    readers = "the Director"
    is_copied = True


@admin.register(Condition, BaggageSuggestion)
class AfflictionAdmin(EntryAdmin):
    fieldsets = (HEAD, EFFECTS, RETIRED)


@admin.register(TweakIdea)
class TweakIdeaAdmin(EntryAdmin):
    fieldsets = (
        HEAD,
        section(None, "tweak", "tweak_effects"),
        section(None, "temper", "temper_effects"),
        RETIRED,
    )
    columns = ("tweak", "temper")


@admin.register(ReadyMadeLead)
class ReadyMadeLeadAdmin(EntryAdmin):
    fieldsets = (
        HEAD,
        section(None, ("species", "pronouns"), "skills", "equipment"),
        section(None, "look", "story"),
        RETIRED,
    )
    columns = ("species",)
