"""Copied entries, and the way that the first release stored them."""

import json

from campaigns.models import PackChoice
from rules.links import Links
from rules.signals import announce_change


def enable(table, *packs):
    for pack in packs:
        PackChoice.objects.create(campaign_id=table.id, pack=pack, enabled=True)


def rename(entry, name):
    entry.name = name
    entry.save()
    announce_change(entry.pack)
    return entry


def as_first_released(pack):
    """Give each copy its original's UUID, in the Pack's effects too."""
    entries = list(Links(pack))
    shared = {str(each.uuid): str(each.copied_from) for each in entries if each.copied_from}
    for entry in entries:
        entry.uuid, entry.copied_from = entry.copied_from or entry.uuid, None
        for row in (entry, *entry.parts()):
            for field in row.effect_holders():
                text = json.dumps(getattr(row, field))
                for own, original in shared.items():
                    text = text.replace(own, original)
                setattr(row, field, json.loads(text))
            row.save()
    announce_change(pack)
    return pack
