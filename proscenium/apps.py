from django.apps import AppConfig
from django.core import checks


class ProsceniumConfig(AppConfig):
    name = "proscenium"

    def ready(self) -> None:
        from proscenium.serving.prefix import check_prefix

        checks.register(check_prefix, checks.Tags.urls)
