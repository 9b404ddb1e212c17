from typing import Any
from uuid import uuid4

from django.db import migrations, models

PARTS = ("npcattack", "weakness")


def tell_apart(apps: Any, schema_editor: Any) -> None:
    """Adding the column gave every row the same uuid."""
    for name in PARTS:
        rows = apps.get_model("rules", name).objects.using(schema_editor.connection.alias)
        for pk in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=pk).update(uuid=uuid4())


class Migration(migrations.Migration):
    dependencies = [("rules", "0001_initial")]

    operations = [
        *(
            migrations.AddField(name, "uuid", models.UUIDField(default=uuid4, editable=False))
            for name in PARTS
        ),
        migrations.RunPython(tell_apart, migrations.RunPython.noop),
    ]
