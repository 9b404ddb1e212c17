"""Tasks for the worker's tests."""

import os
import time
from pathlib import Path

from django.core.management import CommandError
from django_tasks import task

from proscenium.tasks import progress


@task
def add(a, b):
    progress.tell("Adding up", 40)
    return [a + b, *progress.read()]


@task
def fail(explained):
    raise CommandError("No paint: none at all.") if explained else KeyError("brush")


@task
def wait_for(gate):
    """Adds its process's id to `gate`.pids, and ends once `gate` exists."""
    with Path(f"{gate}.pids").open("a") as pids:
        print(os.getpid(), file=pids)
    while not Path(gate).exists():
        time.sleep(0.05)
