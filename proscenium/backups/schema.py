"""A database's shape, known by the migrations that made it rather than by today's models."""

from collections.abc import Collection
from functools import lru_cache

from django.apps.registry import Apps
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from proscenium.backups.errors import BackupError, TooNew

Step = tuple[str, str]


class Schema:
    """`called` is how messages name it: "The backup" or "The database"."""

    def __init__(self, steps: Collection[Step], called: str) -> None:
        self.steps = sorted(set(steps))
        graph = MigrationLoader(None).graph
        if unknown := [step for step in self.steps if step not in graph.nodes]:
            migration = ".".join(unknown[0])[:100]
            raise TooNew(f"this one does not know its migration {migration}", called)
        needed = {earlier for step in self.steps for earlier in graph.forwards_plan(step)}
        if gaps := sorted(needed - set(self.steps)):
            raise BackupError(f"{called} has skipped the migration {'.'.join(gaps[0])}.")
        self.is_current = len(self.steps) == len(graph.nodes)

    @classmethod
    def of_database(cls) -> "Schema":
        return cls(list(MigrationRecorder(connection).applied_migrations()), "The database")

    def tables(self) -> dict[str, type[models.Model]]:
        """Every table's model as it was then, by label, many-to-many tables included."""
        apps = _apps_after(tuple(self.steps))
        return {
            model._meta.label_lower: model
            for model in apps.get_models(include_auto_created=True)
            if model._meta.managed and not model._meta.proxy
        }

    def build(self) -> None:
        """Give an empty database this shape. No starter Pack or permission is added."""
        executor = MigrationExecutor(connection)
        whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        plan = [(each, back) for each, back in whole if (each.app_label, each.name) in self.steps]
        executor.migrate(self.steps, plan=plan)


@lru_cache(maxsize=2)
def _apps_after(steps: tuple[Step, ...]) -> Apps:
    """They are slow to build, and one backup or restore asks for them several times."""
    state: ProjectState = MigrationLoader(None).graph.make_state(nodes=list(steps))
    return state.apps


def columns(model: type[models.Model]) -> list[models.Field]:
    stored = (field for field in model._meta.local_concrete_fields if not field.generated)
    return sorted(stored, key=lambda field: field.name)
