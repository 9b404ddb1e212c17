"""The fields that Skills and Equipment share because both can be used."""

from django.db import models
from django.db.models import Q

from rules.models.entry import EffectEntry, Entry
from rules.models.fields import between, choices, rule
from rules.resolvers.d20.gear import Distance
from rules.resolvers.d20.terms import Challenge, Talent
from rules.resolvers.effects import RollKind
from rules.resolvers.effects.d20.usable import MOST_TARGETS, Aim, Limit, Usable, UseRoll
from rules.resolvers.periods import Period
from rules.rulesets import RulesetKey

_ROLLS = [kind for kind in RollKind if kind is not RollKind.BASIC_ATTACK]
_TALENT_ROLLS = [RollKind.TALENT.value, RollKind.ATTACK.value, RollKind.CONTEST.value]


class UsableEntry(EffectEntry):
    RULESET = RulesetKey.D20

    sp_cost = models.PositiveSmallIntegerField("SP cost", default=0, validators=between(0, 99))
    limit = models.PositiveSmallIntegerField(
        "use limit", null=True, blank=True, validators=between(1, 99), help_text="Blank for none."
    )
    limit_per = models.CharField("per", max_length=10, blank=True, choices=choices(Period))
    target = models.CharField(max_length=12, choices=choices(Aim), default=Aim.SELF.value)
    most_targets = models.PositiveSmallIntegerField(
        default=1, validators=between(1, MOST_TARGETS), help_text="How many may be chosen."
    )
    range = models.PositiveSmallIntegerField(
        choices=choices(Distance), default=Distance.MELEE.value
    )
    roll = models.CharField(
        max_length=10, blank=True, choices=choices(_ROLLS), help_text="Blank if it simply works."
    )
    roll_talent = models.CharField("Talent", max_length=10, blank=True, choices=choices(Talent))
    roll_challenge = models.PositiveSmallIntegerField(
        "Challenge",
        null=True,
        blank=True,
        choices=choices(Challenge),
        help_text="For a Talent roll. Blank leaves it to the Director.",
    )

    class Meta(Entry.Meta):
        abstract = True
        constraints = [
            *Entry.Meta.constraints,
            rule(
                "limit_has_period",
                Q(limit=None, limit_per="")
                | Q(limit__isnull=False, limit__gte=1) & ~Q(limit_per=""),
                "A use limit needs both a number and a period.",
            ),
            rule(
                "roll_has_talent",
                Q(roll__in=["", RollKind.FATE.value], roll_talent="")
                | Q(roll__in=_TALENT_ROLLS) & ~Q(roll_talent=""),
                "Talent rolls, attacks and Contests name a Talent, and nothing else does.",
            ),
            rule(
                "challenge_on_talent_roll",
                Q(roll_challenge=None) | Q(roll=RollKind.TALENT.value),
                "Only a Talent roll has a Challenge.",
            ),
            rule("has_a_target", Q(most_targets__gte=1), "It needs at least one target."),
        ]

    @property
    def usable(self) -> Usable:
        talent = Talent(self.roll_talent) if self.roll_talent else None
        challenge = Challenge(self.roll_challenge) if self.roll_challenge else None
        return Usable(
            sp_cost=self.sp_cost,
            limit=Limit(self.limit, Period(self.limit_per)) if self.limit else None,
            target=Aim(self.target),
            most_targets=self.most_targets,
            range=Distance(self.range),
            roll=UseRoll(RollKind(self.roll), talent, challenge) if self.roll else None,
            rows=self.rows,
        )
