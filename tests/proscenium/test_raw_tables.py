import pytest
from django.db import transaction

from proscenium import raw_tables
from rules.models import Pack


def new_id():
    return Pack.objects.create(name="Understudies").pk


def test_ids_go_on_from_the_last_one_given_out(db):
    last = new_id() + 70
    raw_tables.set_last_id(Pack, last)
    assert raw_tables.last_id(Pack) == last
    assert new_id() == last + 1


@pytest.mark.parametrize("step", [-20, 20])
def test_a_rollback_takes_the_counter_back_too(db, step):
    last = new_id() + 70
    raw_tables.set_last_id(Pack, last)
    with transaction.atomic():
        raw_tables.set_last_id(Pack, last + step)
        transaction.set_rollback(True)
    assert new_id() == last + 1
