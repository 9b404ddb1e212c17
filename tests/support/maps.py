from campaigns.engine import pictures
from campaigns.models import Attachment, Map, Pin
from tests.support.journal import write
from tests.support.sheets import upload


def key(note):
    return f"note:{note.pk}"


def chart(table, title="The Vale", audience="shared"):
    """A place's page with a map."""
    page = write(table.director, title, audience=audience, topic="place")
    table.director.do("add_map", page=key(page), picture=upload())
    return Map.objects.latest("pk")


def attach(table, name):
    picture = pictures.keep(table.id, upload(kind="WEBP").read())
    return Attachment.objects.create(campaign_id=table.id, name=name, key=name, picture=picture)


def any_map(table):
    return Map.objects.filter(campaign=table.id).first() or chart(table)


def pin(table, row, label="", **fields):
    table.director.do("add_pin", map=row, label=label, **{"x": 20, "y": 30} | fields)
    return Pin.objects.latest("pk")


def picture_of(row):
    return f"maps/{row.pk}/picture/{row.picture}/"
