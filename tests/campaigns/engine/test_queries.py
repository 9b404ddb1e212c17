from campaigns.demo import ensure_demos
from campaigns.engine.queries import read
from campaigns.engine.state import TableState
from campaigns.models import Campaign


def columns(row):
    if row is None:
        return None
    fields = row._meta.concrete_fields
    selected = [field.name for field in fields if field.is_relation and field.is_cached(row)]
    own = {field.attname: getattr(row, field.attname) for field in fields}
    return own, {name: columns(getattr(row, name)) for name in selected}


def test_the_quick_read_gives_what_django_would(db):
    ensure_demos()
    rows = 0
    for campaign in Campaign.objects.all():
        for query in TableState(campaign)._queries.values():
            expected = list(map(columns, query(campaign.pk).order_by("pk")))
            assert list(map(columns, read(query, campaign.pk))) == expected
            assert read(query, campaign.pk + 100) == []
            rows += len(expected)
    assert rows > 50
