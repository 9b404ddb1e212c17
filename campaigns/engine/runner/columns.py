"""PostgreSQL's limits on a column, held on SQLite too, which would store anything.

A table then plays the same on both, and can always be moved from one to the other.
"""

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations

from campaigns.engine.runner.refusals import Refusal

_RANGES = BaseDatabaseOperations.integer_field_ranges


def check_fits(row: models.Model) -> None:
    for field in row._meta.fields:
        if limit := _limit_passed(field, vars(row).get(field.attname)):
            raise Refusal(f"That would take the {field.verbose_name} past the limit of {limit}.")


def _limit_passed(field: models.Field, value: object) -> str:
    if isinstance(value, str) and field.max_length and len(value) > field.max_length:
        return f"{field.max_length} characters"
    if isinstance(value, int) and (bounds := _RANGES.get(field.get_internal_type())):
        return f"{bounds[1]:,}" if value > bounds[1] else ""
    return ""
