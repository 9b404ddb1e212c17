from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        from rules.files.starters import after_migrate

        post_migrate.connect(after_migrate, sender=self)
