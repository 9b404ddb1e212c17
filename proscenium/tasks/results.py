"""What became of a task, for the pages that show it."""

from django.db.models import QuerySet
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult


def runs_of(task: Task) -> QuerySet[DBTaskResult]:
    return DBTaskResult.objects.filter(task_path=task.module_path)


def why_it_failed(run: DBTaskResult) -> str:
    """The error's message, which is stored only as the end of a traceback."""
    kind: str = run.exception_class_path.rpartition(".")[2]
    _, found, message = run.traceback.rpartition(f"{kind}: ")
    return str(message).partition("\n")[0] if found else kind
