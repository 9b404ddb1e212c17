"""What a first `serve` leaves in its data folder. A run makes it once, and its servers copy it."""

import os
import shutil

from django.core.files import locks

from tests.support.server import Server
from tests.support.sites import Site

DATABASE, STATIC = "proscenium.sqlite3", "collected-static"


class Prepared:
    """`folder` is shared by all of pytest's workers."""

    def __init__(self, folder):
        self.site = Site(folder)

    def copy_to(self, data, *, with_database):
        with (self.site.folder / "lock").open("a") as lock:
            locks.lock(lock, locks.LOCK_EX)
            if not (self.site.folder / STATIC).exists():
                self._make()
        data.mkdir(mode=0o700)
        shutil.copytree(self.site.folder / STATIC, data / STATIC, copy_function=os.link)
        if with_database:
            shutil.copy(self.site.folder / DATABASE, data)

    def _make(self):
        # Taken before `serve`, which adds the owner's link and a task.
        self.site.run("migrate")
        shutil.copy(self.site.data / DATABASE, self.site.folder)
        with Server(self.site.folder):
            (self.site.data / STATIC).rename(self.site.folder / STATIC)
