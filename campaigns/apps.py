from importlib import import_module
from pkgutil import walk_packages

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.live.relay import wake_everywhere
        from campaigns.live.signals import table_changed
        from campaigns.table.pack_edits import follow_pack_edit
        from rules.signals import content_changed

        # Importing a module registers its commands, panels, loose ends and kinds of card.
        for module in walk_packages([self.path], "campaigns."):
            if ".migrations" not in module.name:
                import_module(module.name)
        table_changed.connect(wake_everywhere)
        content_changed.connect(follow_pack_edit)
        content_changed.connect(wake_everywhere)
