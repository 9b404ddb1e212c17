from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.engine.joining import join
        from campaigns.engine.live.relay import wake_everywhere
        from campaigns.engine.signals import table_changed
        from campaigns.features import FEATURES
        from campaigns.tables.pack_edits import follow_pack_edit
        from rules.signals import content_changed

        join(FEATURES)
        table_changed.connect(wake_everywhere)
        content_changed.connect(follow_pack_edit)
        content_changed.connect(wake_everywhere)
