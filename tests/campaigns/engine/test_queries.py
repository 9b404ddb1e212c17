"""A compiled query gives what Django would, or is refused."""

import pytest
from django.db.models import CharField, Count
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.demo import ensure_demos
from campaigns.engine.kinds import STORED
from campaigns.engine.loading import read_now
from campaigns.engine.queries import CannotCompile
from campaigns.models import Campaign, Seat


def columns(row):
    if row is None:
        return None
    fields = row._meta.concrete_fields
    selected = [field.name for field in fields if field.is_relation and field.is_cached(row)]
    own = {**vars(row), "_state": (row._state.adding, row._state.db)}
    return own, {name: columns(getattr(row, name)) for name in selected}


def test_every_kind_is_read_as_django_would_read_it(db):
    ensure_demos()
    rows = 0
    for campaign in Campaign.objects.all():
        for query in (kind.query for kind in STORED.at(campaign).values() if kind.loaded):
            expected = list(map(columns, query(campaign.pk).order_by("pk")))
            assert list(map(columns, read_now(query, campaign.pk))) == expected
            assert read_now(query, campaign.pk + 100) == []
            rows += len(expected)
    assert rows > 50


def test_one_query_takes_any_number_of_ids(table):
    def query(ids):
        return Seat.objects.filter(pk__in=ids)

    seats = list(Seat.objects.order_by("pk"))
    for count in range(len(seats) + 1):
        assert read_now(query, tuple(seat.pk for seat in seats[:count])) == seats[:count]


def test_the_database_works_on_each_new_value(table):
    def containing(number):
        return Seat.objects.filter(name__contains=Cast(number, CharField()))

    def summed(one, other):
        return Seat.objects.filter(pk=one + other)

    ana, ben = table.ana.seat, table.ben.seat
    Seat.objects.filter(pk=ana.pk).update(name="Agent 47")
    Seat.objects.filter(pk=ben.pk).update(name="Agent 86")
    assert [read_now(containing, number) for number in (47, 86, 5)] == [[ana], [ben], []]
    assert [read_now(summed, seat.pk - 1, 1) for seat in (ana, ben)] == [[ana], [ben]]


REFUSED = {
    "the clock": lambda table: Seat.objects.filter(seated_at__lt=timezone.now()),
    "the clock in a subquery": lambda table: Seat.objects.filter(
        campaign__in=Campaign.objects.filter(created_at__lt=timezone.now())
    ),
    "arithmetic with a constant": lambda table: Seat.objects.filter(campaign=table + 1),
    "an argument made into text": lambda table: Seat.objects.filter(name__contains=f"{table}"),
    "an annotation": lambda table: Campaign.objects.annotate(size=Count("seats")),
    "values": lambda table: Seat.objects.values("name"),
    "a prefetch": lambda table: Campaign.objects.prefetch_related("seats"),
}


@pytest.mark.parametrize("query", REFUSED.values(), ids=REFUSED)
def test_what_could_give_the_wrong_rows_is_refused(db, query):
    with pytest.raises(CannotCompile):
        read_now(query, 1)


def test_a_kind_that_does_more_when_it_is_made_is_refused(db, monkeypatch):
    monkeypatch.setattr(Seat, "__init__", lambda *arguments: None, raising=False)
    with pytest.raises(CannotCompile):
        read_now(lambda table: Seat.objects.filter(campaign=table), 1)


def test_a_query_may_leave_columns_unread(table):
    def names(table_id):
        return Seat.objects.filter(campaign=table_id).only("name")

    dee = read_now(names, table.id)[0]
    assert "is_director" in dee.get_deferred_fields()
    assert (dee.name, dee.is_director) == ("Dee", True)


def test_a_value_that_django_would_have_to_convert_is_refused(db):
    with pytest.raises(CannotCompile):
        read_now(lambda moment: Seat.objects.filter(seated_at__lt=moment), timezone.now())
