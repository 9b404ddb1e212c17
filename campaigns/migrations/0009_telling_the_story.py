import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_copies_are_their_own_entries"),
        ("characters", "0003_baggage_is_agreed"),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("title", models.CharField(max_length=100)),
                (
                    "segments",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (2, "2"),
                            (3, "3"),
                            (4, "4"),
                            (5, "5"),
                            (6, "6"),
                            (7, "7"),
                            (8, "8"),
                            (9, "9"),
                            (10, "10"),
                            (11, "11"),
                            (12, "12"),
                        ]
                    ),
                ),
                ("left", models.PositiveSmallIntegerField()),
                ("on_stage", models.BooleanField(default=False)),
                ("told_at", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="DeskItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("text", "Your own text"),
                            ("passage", "Passage"),
                            ("clue", "Clue"),
                            ("roll", "Roll"),
                            ("handout", "Handout"),
                            ("table", "Table"),
                        ],
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("used", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                ("found_by", models.JSONField(default=list)),
                ("known_to_all", models.BooleanField(default=False)),
                ("heading", models.CharField(blank=True, max_length=200)),
                ("roll", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.TextField()),
                ("sequence", models.PositiveIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Persona",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("role", models.CharField(blank=True, max_length=120)),
                ("want", models.TextField(blank=True)),
                ("voice", models.TextField(blank=True)),
                ("hidden_truth", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("promise", "Promise"),
                            ("debt", "Debt"),
                            ("question", "Question"),
                            ("goal", "Goal"),
                        ],
                        default="promise",
                        max_length=10,
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                ("secret", models.BooleanField(default=True)),
                ("settled", models.BooleanField(default=False)),
                ("outcome", models.CharField(blank=True, max_length=300)),
                ("settled_at", models.PositiveIntegerField(default=0)),
                ("owing_known_as", models.TextField(blank=True)),
                ("owing_is_party", models.BooleanField(default=False)),
                ("owed_known_as", models.TextField(blank=True)),
                ("owed_is_party", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="ThreadMoment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("sequence", models.PositiveIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="card",
            name="group",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="handout",
            name="revealed_to",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="handout",
            name="showing_to",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="preparedscene",
            name="position",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("group__isnull", False)),
                fields=["campaign", "group"],
                name="cards_of_a_group",
            ),
        ),
        migrations.AddField(
            model_name="clock",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="deskitem",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="deskitem",
            name="handout",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.handout",
            ),
        ),
        migrations.AddField(
            model_name="deskitem",
            name="note",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.note",
            ),
        ),
        migrations.AddField(
            model_name="deskitem",
            name="prepared",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.preparedscene",
            ),
        ),
        migrations.AddField(
            model_name="deskitem",
            name="scene",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.scene",
            ),
        ),
        migrations.AddField(
            model_name="meeting",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="meeting",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.castmember",
            ),
        ),
        migrations.AddField(
            model_name="persona",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            model_name="thread",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="thread",
            name="keeper",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.seat",
            ),
        ),
        migrations.AddField(
            model_name="thread",
            name="owed",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.castmember",
            ),
        ),
        migrations.AddField(
            model_name="thread",
            name="owing",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.castmember",
            ),
        ),
        migrations.AddField(
            model_name="clock",
            name="thread",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.thread",
            ),
        ),
        migrations.AddField(
            model_name="threadmoment",
            name="added_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.seat",
            ),
        ),
        migrations.AddField(
            model_name="threadmoment",
            name="thread",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.thread"
            ),
        ),
        migrations.AddIndex(
            model_name="deskitem",
            index=models.Index(
                condition=models.Q(("archived", False), ("used", False)),
                fields=["campaign"],
                name="unused_desk_items",
            ),
        ),
        migrations.AddConstraint(
            model_name="persona",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character",),
                name="one_persona_each",
            ),
        ),
        migrations.AddIndex(
            model_name="thread",
            index=models.Index(fields=["campaign", "settled"], name="open_threads"),
        ),
        migrations.AddIndex(
            model_name="clock",
            index=models.Index(fields=["campaign", "archived"], name="running_clocks"),
        ),
    ]
