import re
from collections import Counter
from typing import Any

from django.db import migrations, models


def keep_typed_numbers(apps: Any, schema_editor: Any) -> None:
    """The app numbers only namesakes, so the number of one who has none was typed."""
    members = list(apps.get_model("campaigns", "CastMember").objects.select_related("character"))

    def names(member: Any) -> set[str]:
        return {member.character.name, member.alias}

    def kind(name: str) -> str:
        return re.sub(r" [0-9]{1,3}$", "", name)

    kinds = Counter((each.campaign_id, kind(name)) for each in members for name in names(each))
    for member in members:
        numbered = [name for name in sorted(names(member)) if kind(name) != name]
        if typed := [name for name in numbered if kinds[member.campaign_id, kind(name)] == 1]:
            member.numbered_by_hand = typed
            member.save(update_fields=["numbered_by_hand"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_sealed_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="castmember",
            name="in_the_wings",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="castmember",
            name="numbered_by_hand",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="combatant",
            name="enters_as",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="party",
            name="seen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="party",
            name="unnamed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="scene",
            name="lost_from_sight",
            field=models.JSONField(default=list),
        ),
        migrations.RunPython(keep_typed_numbers, migrations.RunPython.noop),
    ]
