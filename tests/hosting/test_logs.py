import logging

import pytest

from proscenium.serving.logs import DiscreetFormatter

pytestmark = pytest.mark.hosting


@pytest.mark.parametrize("note", ["The butler did it", "Act one.\n\nThe butler did it"])
def test_a_row_that_postgresql_quotes_is_left_out_whole(postgres, note):
    import psycopg

    url = postgres.new_database()
    postgres.query("CREATE TABLE notes (words text, author text NOT NULL)", url=url)
    with pytest.raises(psycopg.IntegrityError) as refused:
        postgres.query("INSERT INTO notes VALUES (%s, NULL)", [note], url=url)
    assert "butler" in str(refused.value)
    wrapped = RuntimeError(*refused.value.args)  # As Django wraps it.
    wrapped.__cause__ = refused.value
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (RuntimeError, wrapped, None)})
    logged = DiscreetFormatter().format(record)
    assert "butler" not in logged
    assert logged.count("violates not-null constraint") == 2
