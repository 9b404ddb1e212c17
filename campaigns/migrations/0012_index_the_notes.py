from django.apps.registry import Apps
from django.db import migrations

from campaigns.world.journal.indexing import index_the_unindexed


def index_notes(apps: Apps, schema_editor: object) -> None:
    """The index is derived, so it is made as this release would make it."""
    index_the_unindexed(apps)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_the_world")]

    operations = [migrations.RunPython(index_notes, migrations.RunPython.noop)]
