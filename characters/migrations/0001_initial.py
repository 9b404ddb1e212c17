import django.db.models.deletion
from django.db import migrations, models

import rules.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rules", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60)),
                ("pronouns", models.CharField(blank=True, max_length=40)),
                ("is_lead", models.BooleanField(default=False)),
                ("look", models.TextField(blank=True)),
                ("story", models.TextField(blank=True)),
                ("portrait", models.CharField(blank=True, max_length=80)),
                ("building", models.BooleanField(default=False)),
                ("plot_armour", models.BooleanField(default=False)),
                ("base_hp", models.PositiveSmallIntegerField(default=10)),
                ("base_sp", models.PositiveSmallIntegerField(default=5)),
                ("base_ep", models.PositiveSmallIntegerField(default=2)),
                ("base_xp", models.PositiveSmallIntegerField(default=12)),
                (
                    "base_defense",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master"), (4, "Theatrical")],
                        default=1,
                    ),
                ),
                (
                    "muscle",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")], default=1
                    ),
                ),
                (
                    "focus",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")], default=1
                    ),
                ),
                (
                    "knowledge",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")], default=1
                    ),
                ),
                (
                    "charm",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")], default=1
                    ),
                ),
                (
                    "cunning",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")], default=1
                    ),
                ),
                (
                    "spark",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Novice"), (2, "Adept"), (3, "Master")], default=1
                    ),
                ),
                ("damage", models.PositiveSmallIntegerField(default=0)),
                ("sp_spent", models.PositiveSmallIntegerField(default=0)),
                ("ep_spent", models.PositiveSmallIntegerField(default=0)),
                ("xp_awarded", models.IntegerField(default=0)),
                ("scales", models.PositiveIntegerField(default=0)),
                ("dropped", models.BooleanField(default=False)),
                ("perished", models.BooleanField(default=False)),
                (
                    "species",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.species",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Baggage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("since", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("description", models.TextField(blank=True)),
                ("effects", models.JSONField(default=rules.models.fields.no_effects)),
                ("cause", models.CharField(blank=True, max_length=200)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ActiveCondition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("key", models.CharField(max_length=120)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("effects", models.JSONField(default=rules.models.fields.no_effects)),
                (
                    "lasts",
                    models.CharField(
                        choices=[
                            ("instant", "An instant"),
                            ("next_roll", "The next matching roll"),
                            ("next_turn", "Until my next turn"),
                            ("fight", "For the fight"),
                            ("scene", "For the Scene"),
                            ("rest", "Until the next Rest"),
                            ("respite", "Until the next Respite"),
                            ("removed", "Until removed"),
                            ("battle", "For the Battle"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "condition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.condition",
                    ),
                ),
                (
                    "d12_condition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.d12condition",
                    ),
                ),
                (
                    "caused_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="D12Stats",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("presence_bonus", models.SmallIntegerField(default=0)),
                ("harm_limit_bonus", models.SmallIntegerField(default=0)),
                ("profile", models.JSONField(null=True)),
                ("harm", models.PositiveIntegerField(default=0)),
                ("out", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "weapon",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.weapon",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("since", models.PositiveIntegerField(default=0)),
                ("improvised", models.JSONField(null=True)),
                ("wielded", models.BooleanField(default=False)),
                ("wielded_anyway", models.BooleanField(default=False)),
                ("broken", models.BooleanField(default=False)),
                ("uses_spent", models.PositiveSmallIntegerField(default=0)),
                ("for_sale", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "equipment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.equipment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KnownSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.d12skill",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KnownTactic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "tactic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.tactic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prop",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60)),
                ("origin", models.CharField(blank=True, max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[("kept", "Kept"), ("lost", "Lost"), ("broken", "Broken")],
                        default="kept",
                        max_length=6,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("key", models.CharField(max_length=60)),
                (
                    "period",
                    models.CharField(
                        choices=[
                            ("round", "Round"),
                            ("fight", "Fight"),
                            ("scene", "Scene"),
                            ("rest", "Rest"),
                            ("respite", "Respite"),
                        ],
                        max_length=10,
                    ),
                ),
                ("count", models.PositiveSmallIntegerField(default=1)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tweak",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("tweak", models.CharField(max_length=200)),
                ("tweak_effects", models.JSONField(default=rules.models.fields.no_effects)),
                ("temper", models.CharField(max_length=200)),
                ("temper_effects", models.JSONField(default=rules.models.fields.no_effects)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.item",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Unlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("since", models.PositiveIntegerField(default=0)),
                (
                    "stage",
                    models.CharField(
                        choices=[("planned", "Planned"), ("picked", "Picked"), ("known", "Known")],
                        default="known",
                        max_length=7,
                    ),
                ),
                ("xp_paid", models.PositiveSmallIntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.skill",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("base_hp__gte", 1)), name="character_has_hp"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("charm__range", (1, 3)),
                    ("cunning__range", (1, 3)),
                    ("focus__range", (1, 3)),
                    ("knowledge__range", (1, 3)),
                    ("muscle__range", (1, 3)),
                    ("spark__range", (1, 3)),
                ),
                name="character_prowess_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="activecondition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character", "key"),
                name="a_condition_does_not_stack",
            ),
        ),
        migrations.AddConstraint(
            model_name="d12stats",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character",),
                name="one_set_of_stats",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("equipment__isnull", False), ("improvised__isnull", True)),
                    models.Q(("equipment__isnull", True), ("improvised__isnull", False)),
                    _connector="OR",
                ),
                name="item_is_catalogued_or_improvised",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("wielded", False),
                    models.Q(("character__isnull", False), ("for_sale", False)),
                    _connector="OR",
                ),
                name="only_what_is_held_is_wielded",
            ),
        ),
        migrations.AddConstraint(
            model_name="knownskill",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character", "skill"),
                name="a_skill_is_known_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="knowntactic",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character", "tactic"),
                name="a_tactic_is_known_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character", "key"),
                name="one_tally_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="unlock",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character", "skill"),
                name="a_skill_is_unlocked_once",
            ),
        ),
    ]
