import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import rules.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "ruleset",
                    models.CharField(
                        choices=[("d20", "Proscenium"), ("d12", "Three Phases")],
                        default="d20",
                        help_text="Fixed once saved.",
                        max_length=10,
                    ),
                ),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "is_starter",
                    models.BooleanField(
                        default=False,
                        help_text="Read-only, and available to everybody.",
                        verbose_name="starter Pack",
                    ),
                ),
                ("revision", models.UUIDField(default=uuid.uuid4, editable=False)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="packs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "Pack",
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Npc",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                (
                    "presence",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="The target of Tasks against it. Above 12, no d12 meets it.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Presence",
                    ),
                ),
                (
                    "harm_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="It is Out at this much Harm. Blank leaves that to the GM.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="Harm limit",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "NPC",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "npcs",
            },
        ),
        migrations.CreateModel(
            name="Method",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "Method",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "methods",
            },
        ),
        migrations.CreateModel(
            name="Equipment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "sp_cost",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="SP cost",
                    ),
                ),
                (
                    "limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Blank for none.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="use limit",
                    ),
                ),
                (
                    "limit_per",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("round", "Round"),
                            ("fight", "Fight"),
                            ("scene", "Scene"),
                            ("rest", "Rest"),
                            ("respite", "Respite"),
                        ],
                        max_length=10,
                        verbose_name="per",
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[
                            ("self", "Me"),
                            ("ally", "Chosen: me or allies"),
                            ("enemy", "Chosen: enemies"),
                            ("anyone", "Chosen: anyone"),
                            ("all_allies", "Me and every ally in range"),
                            ("all_enemies", "Every enemy in range"),
                            ("everyone", "Everyone else in range"),
                        ],
                        default="self",
                        max_length=12,
                    ),
                ),
                (
                    "most_targets",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="How many may be chosen.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "range",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Melee"), (2, "Nearby"), (3, "In Range"), (4, "Distant")],
                        default=1,
                    ),
                ),
                (
                    "roll",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("talent", "Talent roll"),
                            ("attack", "Attack"),
                            ("contest", "Contest"),
                            ("fate", "Fate roll"),
                        ],
                        help_text="Blank if it simply works.",
                        max_length=10,
                    ),
                ),
                (
                    "roll_talent",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("muscle", "Muscle"),
                            ("focus", "Focus"),
                            ("knowledge", "Knowledge"),
                            ("charm", "Charm"),
                            ("cunning", "Cunning"),
                            ("spark", "Spark"),
                        ],
                        max_length=10,
                        verbose_name="Talent",
                    ),
                ),
                (
                    "roll_challenge",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master"), (4, "Theatrical")],
                        help_text="For a Talent roll. Blank leaves it to the Director.",
                        null=True,
                        verbose_name="Challenge",
                    ),
                ),
                (
                    "rarity",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Common"), (2, "Uncommon"), (3, "Rare"), (4, "Legendary")],
                        default=1,
                        verbose_name="Rarity",
                    ),
                ),
                (
                    "hands",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "None: works while carried"),
                            (1, "One hand"),
                            (2, "Two hands"),
                        ],
                        default=1,
                    ),
                ),
                (
                    "damage",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Blank unless it is a weapon.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Damage Rating",
                    ),
                ),
                (
                    "damage_type",
                    models.CharField(
                        choices=[("physical", "Physical"), ("arcane", "Arcane")],
                        default="physical",
                        max_length=10,
                        verbose_name="Damage type",
                    ),
                ),
                (
                    "affinity",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("muscle", "Muscle"),
                            ("focus", "Focus"),
                            ("knowledge", "Knowledge"),
                            ("charm", "Charm"),
                            ("cunning", "Cunning"),
                            ("spark", "Spark"),
                        ],
                        max_length=10,
                        verbose_name="Affinity",
                    ),
                ),
                (
                    "uses",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Blank if it never runs out.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "Equipment",
                "verbose_name_plural": "Equipment",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "equipment",
            },
        ),
        migrations.CreateModel(
            name="D12Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "Skill",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "d12_skills",
            },
        ),
        migrations.CreateModel(
            name="D12Condition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "condition",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "d12_conditions",
            },
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "conditions",
            },
        ),
        migrations.CreateModel(
            name="BaggageSuggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "Baggage suggestion",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "baggage_suggestions",
            },
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "sp_cost",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="SP cost",
                    ),
                ),
                (
                    "limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Blank for none.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="use limit",
                    ),
                ),
                (
                    "limit_per",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("round", "Round"),
                            ("fight", "Fight"),
                            ("scene", "Scene"),
                            ("rest", "Rest"),
                            ("respite", "Respite"),
                        ],
                        max_length=10,
                        verbose_name="per",
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[
                            ("self", "Me"),
                            ("ally", "Chosen: me or allies"),
                            ("enemy", "Chosen: enemies"),
                            ("anyone", "Chosen: anyone"),
                            ("all_allies", "Me and every ally in range"),
                            ("all_enemies", "Every enemy in range"),
                            ("everyone", "Everyone else in range"),
                        ],
                        default="self",
                        max_length=12,
                    ),
                ),
                (
                    "most_targets",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="How many may be chosen.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "range",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Melee"), (2, "Nearby"), (3, "In Range"), (4, "Distant")],
                        default=1,
                    ),
                ),
                (
                    "roll",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("talent", "Talent roll"),
                            ("attack", "Attack"),
                            ("contest", "Contest"),
                            ("fate", "Fate roll"),
                        ],
                        help_text="Blank if it simply works.",
                        max_length=10,
                    ),
                ),
                (
                    "roll_talent",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("muscle", "Muscle"),
                            ("focus", "Focus"),
                            ("knowledge", "Knowledge"),
                            ("charm", "Charm"),
                            ("cunning", "Cunning"),
                            ("spark", "Spark"),
                        ],
                        max_length=10,
                        verbose_name="Talent",
                    ),
                ),
                (
                    "roll_challenge",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master"), (4, "Theatrical")],
                        help_text="For a Talent roll. Blank leaves it to the Director.",
                        null=True,
                        verbose_name="Challenge",
                    ),
                ),
                (
                    "rank",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Rank",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("action", "Action"), ("cue", "Cue"), ("trait", "Trait")],
                        default="action",
                        max_length=6,
                        verbose_name="type",
                    ),
                ),
                (
                    "xp_cost",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Usually twice the Rank.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="XP cost",
                    ),
                ),
                (
                    "requires_talent",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("muscle", "Muscle"),
                            ("focus", "Focus"),
                            ("knowledge", "Knowledge"),
                            ("charm", "Charm"),
                            ("cunning", "Cunning"),
                            ("spark", "Spark"),
                        ],
                        max_length=10,
                        verbose_name="requires Talent",
                    ),
                ),
                (
                    "requires_prowess",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(2, "Adept"), (3, "Master")],
                        null=True,
                        verbose_name="requires Prowess",
                    ),
                ),
                (
                    "method",
                    models.ForeignKey(
                        blank=True,
                        help_text="Blank for an Ability, which a Species or an item grants.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.method",
                        verbose_name="Method",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
                (
                    "requires_skills",
                    models.ManyToManyField(
                        blank=True,
                        related_name="required_by",
                        to="rules.skill",
                        verbose_name="requires Skills",
                    ),
                ),
            ],
            options={
                "verbose_name": "Skill",
                "ordering": ["rank", "name", "pk"],
                "abstract": False,
                "default_related_name": "skills",
            },
        ),
        migrations.CreateModel(
            name="NpcTemplate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                (
                    "muscle",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Muscle",
                    ),
                ),
                (
                    "focus",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Focus",
                    ),
                ),
                (
                    "knowledge",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Knowledge",
                    ),
                ),
                (
                    "charm",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Charm",
                    ),
                ),
                (
                    "cunning",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Cunning",
                    ),
                ),
                (
                    "spark",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Spark",
                    ),
                ),
                (
                    "hp",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="HP",
                    ),
                ),
                (
                    "sp",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="SP",
                    ),
                ),
                (
                    "ep",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="EP",
                    ),
                ),
                (
                    "defense",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master"), (4, "Theatrical")],
                        default=1,
                        verbose_name="Defense Challenge",
                    ),
                ),
                (
                    "equipment",
                    models.ManyToManyField(
                        blank=True, to="rules.equipment", verbose_name="Equipment"
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
                (
                    "skills",
                    models.ManyToManyField(blank=True, to="rules.skill", verbose_name="Skills"),
                ),
            ],
            options={
                "verbose_name": "NPC template",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "npc_templates",
            },
        ),
        migrations.CreateModel(
            name="Species",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "muscle",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Muscle",
                    ),
                ),
                (
                    "focus",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Focus",
                    ),
                ),
                (
                    "knowledge",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Knowledge",
                    ),
                ),
                (
                    "charm",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Charm",
                    ),
                ),
                (
                    "cunning",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Cunning",
                    ),
                ),
                (
                    "spark",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")],
                        default=1,
                        verbose_name="Spark",
                    ),
                ),
                (
                    "hp_shift",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Added to the usual 10.",
                        validators=[
                            django.core.validators.MinValueValidator(-9),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="HP shift",
                    ),
                ),
                (
                    "sp_shift",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Added to the usual 5.",
                        validators=[
                            django.core.validators.MinValueValidator(-5),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="SP shift",
                    ),
                ),
                (
                    "ep_shift",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Added to the usual 2.",
                        validators=[
                            django.core.validators.MinValueValidator(-2),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="EP shift",
                    ),
                ),
                (
                    "xp_shift",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Added to the usual 12.",
                        validators=[
                            django.core.validators.MinValueValidator(-12),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="XP shift",
                    ),
                ),
                (
                    "abilities",
                    models.ManyToManyField(
                        blank=True,
                        related_name="species",
                        to="rules.skill",
                        verbose_name="Abilities",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "Species",
                "verbose_name_plural": "Species",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "species",
            },
        ),
        migrations.AddField(
            model_name="skill",
            name="requires_species",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="exclusive_skills",
                to="rules.species",
                verbose_name="requires Species",
            ),
        ),
        migrations.CreateModel(
            name="ReadyMadeLead",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("pronouns", models.CharField(blank=True, max_length=40)),
                ("look", models.TextField(blank=True, max_length=2000)),
                ("story", models.TextField(blank=True, max_length=10000)),
                (
                    "equipment",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Up to three Common items.",
                        to="rules.equipment",
                        verbose_name="Equipment",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
                (
                    "skills",
                    models.ManyToManyField(blank=True, to="rules.skill", verbose_name="Skills"),
                ),
                (
                    "species",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.species",
                        verbose_name="Species",
                    ),
                ),
            ],
            options={
                "verbose_name": "ready-made Lead",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "ready_made_leads",
            },
        ),
        migrations.CreateModel(
            name="Tactic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "cost",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="2d6 gives 7 on average.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(18),
                        ],
                        verbose_name="Chance cost",
                    ),
                ),
                (
                    "bonus",
                    models.BooleanField(
                        default=False,
                        help_text="Can be used in the same round as a Tactic.",
                        verbose_name="Bonus Tactic",
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[
                            ("self", "Me"),
                            ("ally", "Me or one ally"),
                            ("enemy", "One enemy"),
                            ("all_allies", "Me and every ally in reach"),
                            ("all_enemies", "Every enemy in reach"),
                        ],
                        default="self",
                        max_length=12,
                    ),
                ),
                (
                    "reach",
                    models.CharField(
                        choices=[
                            ("zone", "My Zone"),
                            ("linked", "My Zone or a linked one"),
                            ("anywhere", "Any Zone"),
                        ],
                        default="zone",
                        max_length=10,
                    ),
                ),
                (
                    "limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Blank for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="uses per Battle",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "Tactic",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "tactics",
            },
        ),
        migrations.CreateModel(
            name="TweakIdea",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("tweak", models.CharField(max_length=200, verbose_name="Tweak")),
                (
                    "tweak_effects",
                    models.JSONField(
                        blank=True,
                        default=rules.models.fields.no_effects,
                        verbose_name="Tweak's effects",
                    ),
                ),
                ("temper", models.CharField(max_length=200, verbose_name="Temper")),
                (
                    "temper_effects",
                    models.JSONField(
                        blank=True,
                        default=rules.models.fields.no_effects,
                        verbose_name="Temper's effects",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "verbose_name": "Tweak and Temper idea",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "tweak_ideas",
            },
        ),
        migrations.CreateModel(
            name="Weakness",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True, max_length=2000)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "penalty",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="For the Battle, once it is exploited.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                        verbose_name="Presence lost",
                    ),
                ),
                (
                    "provokes",
                    models.CharField(
                        blank=True,
                        help_text="The Attack that the NPC answers with.",
                        max_length=100,
                    ),
                ),
                (
                    "npc",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="rules.npc"),
                ),
            ],
            options={
                "verbose_name": "Weakness",
                "verbose_name_plural": "Weaknesses",
                "ordering": ["pk"],
                "abstract": False,
                "default_related_name": "weaknesses",
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "presence",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="Its wielder's Attack, and the target of Tasks against them.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                        verbose_name="Presence",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "weapons",
            },
        ),
        migrations.CreateModel(
            name="ReadyMadeCharacter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "description",
                    models.TextField(blank=True, help_text="Markdown.", max_length=10000),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Characters who have it keep it.",
                    ),
                ),
                ("search", rules.models.fields.SearchField(blank=True, editable=False)),
                ("pronouns", models.CharField(blank=True, max_length=40)),
                ("look", models.TextField(blank=True, max_length=2000)),
                ("story", models.TextField(blank=True, max_length=10000)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="rules.pack",
                        verbose_name="Pack",
                    ),
                ),
                (
                    "skills",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Up to three.",
                        to="rules.d12skill",
                        verbose_name="Skills",
                    ),
                ),
                (
                    "tactics",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Up to two, and one Bonus Tactic.",
                        to="rules.tactic",
                        verbose_name="Tactics",
                    ),
                ),
                (
                    "weapon",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.weapon",
                    ),
                ),
            ],
            options={
                "verbose_name": "ready-made Character",
                "ordering": ["name", "pk"],
                "abstract": False,
                "default_related_name": "ready_made_characters",
            },
        ),
        migrations.CreateModel(
            name="NpcAttack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True, max_length=2000)),
                ("effects", models.JSONField(blank=True, default=rules.models.fields.no_effects)),
                (
                    "harm",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="To each target. Blank splits the NPC's Presence among them.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Harm",
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[("one", "One enemy"), ("each", "Each enemy")],
                        default="one",
                        max_length=4,
                    ),
                ),
                (
                    "reach",
                    models.CharField(
                        choices=[
                            ("zone", "My Zone"),
                            ("linked", "My Zone or a linked one"),
                            ("anywhere", "Any Zone"),
                        ],
                        default="zone",
                        max_length=10,
                    ),
                ),
                (
                    "tell",
                    models.CharField(
                        blank=True,
                        help_text="What Players see as it winds up: their clue.",
                        max_length=200,
                    ),
                ),
                (
                    "npc",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="rules.npc"),
                ),
            ],
            options={
                "verbose_name": "Attack",
                "ordering": ["pk"],
                "abstract": False,
                "default_related_name": "attacks",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True),
                        name="rules_npcattack_named",
                        violation_error_message="It needs a name.",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="pack",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_pack_named",
                violation_error_message="A Pack needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="pack",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_starter", False), ("owner", None), _connector="OR"),
                name="rules_pack_starter_unowned",
                violation_error_message="A starter Pack has no owner.",
            ),
        ),
        migrations.AddConstraint(
            model_name="pack",
            constraint=models.UniqueConstraint(
                fields=("owner", "uuid"),
                name="rules_pack_uuid_per_owner",
                violation_error_message="This owner has this Pack already.",
            ),
        ),
        migrations.AddConstraint(
            model_name="pack",
            constraint=models.UniqueConstraint(
                condition=models.Q(("owner", None)),
                fields=("uuid",),
                name="rules_pack_uuid_unowned",
                violation_error_message="This Pack is installed already.",
            ),
        ),
        migrations.AddConstraint(
            model_name="npc",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_npc_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="npc",
            constraint=models.UniqueConstraint(fields=("pack", "uuid"), name="rules_npc_uuid"),
        ),
        migrations.AddConstraint(
            model_name="npc",
            constraint=models.UniqueConstraint(fields=("pack", "name"), name="rules_npc_name"),
        ),
        migrations.AddConstraint(
            model_name="method",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_method_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="method",
            constraint=models.UniqueConstraint(fields=("pack", "uuid"), name="rules_method_uuid"),
        ),
        migrations.AddConstraint(
            model_name="method",
            constraint=models.UniqueConstraint(fields=("pack", "name"), name="rules_method_name"),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_equipment_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_equipment_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_equipment_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("limit", None), ("limit_per", "")),
                    models.Q(
                        ("limit__gte", 1),
                        ("limit__isnull", False),
                        models.Q(("limit_per", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="rules_equipment_limit_has_period",
                violation_error_message="A use limit needs both a number and a period.",
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("roll__in", ["", "fate"]), ("roll_talent", "")),
                    models.Q(
                        ("roll__in", ["talent", "attack", "contest"]),
                        models.Q(("roll_talent", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="rules_equipment_roll_has_talent",
                violation_error_message="Talent rolls, attacks and Contests name a Talent, and nothing else does.",
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(("roll_challenge", None), ("roll", "talent"), _connector="OR"),
                name="rules_equipment_challenge_on_talent_roll",
                violation_error_message="Only a Talent roll has a Challenge.",
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(("most_targets__gte", 1)),
                name="rules_equipment_has_a_target",
                violation_error_message="It needs at least one target.",
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(("hands__lte", 2)),
                name="rules_equipment_hands",
                violation_error_message="An item takes at most two hands.",
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("damage", None),
                    models.Q(
                        ("damage__gte", 1),
                        ("hands__gte", 1),
                        models.Q(("affinity", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="rules_equipment_weapon_is_whole",
                violation_error_message="A weapon deals at least 1 Damage, has an Affinity and takes a hand.",
            ),
        ),
        migrations.AddConstraint(
            model_name="equipment",
            constraint=models.CheckConstraint(
                condition=models.Q(("uses", None), ("uses__gte", 1), _connector="OR"),
                name="rules_equipment_uses",
                violation_error_message="A consumable has at least one use.",
            ),
        ),
        migrations.AddConstraint(
            model_name="d12skill",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_d12skill_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="d12skill",
            constraint=models.UniqueConstraint(fields=("pack", "uuid"), name="rules_d12skill_uuid"),
        ),
        migrations.AddConstraint(
            model_name="d12skill",
            constraint=models.UniqueConstraint(fields=("pack", "name"), name="rules_d12skill_name"),
        ),
        migrations.AddConstraint(
            model_name="d12condition",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_d12condition_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="d12condition",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_d12condition_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="d12condition",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_d12condition_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_condition_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_condition_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_condition_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="baggagesuggestion",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_baggagesuggestion_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="baggagesuggestion",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_baggagesuggestion_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="baggagesuggestion",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_baggagesuggestion_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="npctemplate",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_npctemplate_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="npctemplate",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_npctemplate_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="npctemplate",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_npctemplate_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="npctemplate",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("muscle__range", (1, 3)),
                    ("focus__range", (1, 3)),
                    ("knowledge__range", (1, 3)),
                    ("charm__range", (1, 3)),
                    ("cunning__range", (1, 3)),
                    ("spark__range", (1, 3)),
                ),
                name="rules_npctemplate_prowess",
                violation_error_message="Prowess is Novice, Adept or Master.",
            ),
        ),
        migrations.AddConstraint(
            model_name="npctemplate",
            constraint=models.CheckConstraint(
                condition=models.Q(("hp__gte", 1)),
                name="rules_npctemplate_has_hp",
                violation_error_message="An NPC has at least 1 HP.",
            ),
        ),
        migrations.AddConstraint(
            model_name="species",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_species_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="species",
            constraint=models.UniqueConstraint(fields=("pack", "uuid"), name="rules_species_uuid"),
        ),
        migrations.AddConstraint(
            model_name="species",
            constraint=models.UniqueConstraint(fields=("pack", "name"), name="rules_species_name"),
        ),
        migrations.AddConstraint(
            model_name="species",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("muscle__range", (1, 3)),
                    ("focus__range", (1, 3)),
                    ("knowledge__range", (1, 3)),
                    ("charm__range", (1, 3)),
                    ("cunning__range", (1, 3)),
                    ("spark__range", (1, 3)),
                ),
                name="rules_species_prowess",
                violation_error_message="Prowess is Novice, Adept or Master.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_skill_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.UniqueConstraint(fields=("pack", "uuid"), name="rules_skill_uuid"),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.UniqueConstraint(fields=("pack", "name"), name="rules_skill_name"),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("limit", None), ("limit_per", "")),
                    models.Q(
                        ("limit__gte", 1),
                        ("limit__isnull", False),
                        models.Q(("limit_per", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="rules_skill_limit_has_period",
                violation_error_message="A use limit needs both a number and a period.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("roll__in", ["", "fate"]), ("roll_talent", "")),
                    models.Q(
                        ("roll__in", ["talent", "attack", "contest"]),
                        models.Q(("roll_talent", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="rules_skill_roll_has_talent",
                violation_error_message="Talent rolls, attacks and Contests name a Talent, and nothing else does.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(("roll_challenge", None), ("roll", "talent"), _connector="OR"),
                name="rules_skill_challenge_on_talent_roll",
                violation_error_message="Only a Talent roll has a Challenge.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(("most_targets__gte", 1)),
                name="rules_skill_has_a_target",
                violation_error_message="It needs at least one target.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("method", None), ("rank", None)),
                    models.Q(("method__isnull", False), ("rank__gte", 1), ("rank__isnull", False)),
                    _connector="OR",
                ),
                name="rules_skill_rank_in_method",
                violation_error_message="A Skill in a Method has a Rank, and an Ability has neither.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "trait"), _negated=True), ("sp_cost", 0), _connector="OR"
                ),
                name="rules_skill_trait_is_free",
                violation_error_message="A Trait has no SP cost.",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("requires_prowess", None), ("requires_talent", "")),
                    models.Q(
                        ("requires_prowess__isnull", False),
                        models.Q(("requires_talent", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="rules_skill_prowess_in_talent",
                violation_error_message="A Prowess prerequisite needs both a Talent and a Prowess.",
            ),
        ),
        migrations.AddConstraint(
            model_name="readymadelead",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_readymadelead_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="readymadelead",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_readymadelead_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="readymadelead",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_readymadelead_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="tactic",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_tactic_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="tactic",
            constraint=models.UniqueConstraint(fields=("pack", "uuid"), name="rules_tactic_uuid"),
        ),
        migrations.AddConstraint(
            model_name="tactic",
            constraint=models.UniqueConstraint(fields=("pack", "name"), name="rules_tactic_name"),
        ),
        migrations.AddConstraint(
            model_name="tweakidea",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_tweakidea_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="tweakidea",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_tweakidea_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="tweakidea",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_tweakidea_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="weakness",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_weakness_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="weapon",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_weapon_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="weapon",
            constraint=models.UniqueConstraint(fields=("pack", "uuid"), name="rules_weapon_uuid"),
        ),
        migrations.AddConstraint(
            model_name="weapon",
            constraint=models.UniqueConstraint(fields=("pack", "name"), name="rules_weapon_name"),
        ),
        migrations.AddConstraint(
            model_name="readymadecharacter",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True),
                name="rules_readymadecharacter_named",
                violation_error_message="It needs a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="readymadecharacter",
            constraint=models.UniqueConstraint(
                fields=("pack", "uuid"), name="rules_readymadecharacter_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="readymadecharacter",
            constraint=models.UniqueConstraint(
                fields=("pack", "name"), name="rules_readymadecharacter_name"
            ),
        ),
    ]
