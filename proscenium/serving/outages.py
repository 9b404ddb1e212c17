"""Telling a database that is away from a fault of ours."""

from django.db import InterfaceError, OperationalError, connection

# PostgreSQL's codes for a broken connection, a shutdown, a deadlock and a lock that never came.
TEMPORARY = ("08", "57P", "40P01", "55P03")


def is_outage(error: BaseException | None) -> bool:
    """Whether the same request may well succeed in a moment."""
    if connection.vendor != "postgresql" or not isinstance(
        error, OperationalError | InterfaceError
    ):
        return False
    # There is no code when the server never answered.
    code = getattr(error.__cause__, "sqlstate", None)
    return code is None or code.startswith(TEMPORARY)


def explain(error: Exception) -> str:
    """For the terminal: what the database said, and where to look."""
    name, said = connection.settings_dict["NAME"], str(error).strip().partition("\n")[0]
    fix = (
        "Check PROSCENIUM_DATA_DIR."
        if connection.vendor == "sqlite"
        else "Check that PostgreSQL is running, and that DATABASE_URL has its host and port, a "
        "database that exists, and the name and password of that database's owner."
    )
    return f"Cannot use the database {name}: {said}\n{fix}"
