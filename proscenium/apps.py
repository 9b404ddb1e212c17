from django.apps import AppConfig
from django.core import checks


class ProsceniumConfig(AppConfig):
    name = "proscenium"

    def ready(self) -> None:
        from django.contrib import admin
        from django_tasks_db.admin import DBTaskResult  # type: ignore[attr-defined]

        from campaigns.history.game_sessions.signals import wrapped_up
        from proscenium import repeats
        from proscenium.backups import automatic
        from proscenium.serving.prefix import check_prefix
        from proscenium.tasks.worker import every_minute
        from proscenium.vaults import jobs

        checks.register(check_prefix, checks.Tags.urls)
        admin.site.unregister(DBTaskResult)  # The admin is for writing Packs.
        wrapped_up.connect(automatic.ask_now)
        every_minute.connect(automatic.ask_if_due)
        every_minute.connect(repeats.sweep)
        every_minute.connect(jobs.sweep)
