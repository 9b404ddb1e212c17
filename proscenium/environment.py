"""What the host provides: the data folder, the secret key, the database and the address."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}

# A database that vanishes in silence is noticed in half a minute, not the system's two hours.
POSTGRESQL_OPTIONS = {
    "application_name": "proscenium",
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}


def data_dir() -> Path:
    chosen = os.environ.get("PROSCENIUM_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("proscenium")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {folder}: {error.strerror}. "
            "Set PROSCENIUM_DATA_DIR to a folder that you can write to."
        ) from error
    return folder.resolve()


def backup_dir(data: Path) -> Path:
    """It is not looked at here, since the site must start even while that disk is away."""
    return Path(os.environ.get("PROSCENIUM_BACKUP_DIR") or data / "backups").expanduser().absolute()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        _publish(path, secrets.token_urlsafe(50))
    with suppress(OSError, UnicodeError):
        if key := path.read_text().strip():
            return key
    raise ImproperlyConfigured(
        f"{path} is empty or cannot be read. Restore it, or delete it to have a new one made; "
        "a new one signs everybody out."
    )


def _publish(path: Path, text: str) -> None:
    """The file appears whole and private, and of two starts at once the first one wins."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        draft.write_text(text)
        try:
            path.hardlink_to(draft)
        except OSError:
            if not path.exists():  # This file system has no hard links.
                draft.rename(path)


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL", "").strip():
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "proscenium.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    config: dict[str, Any] = {}
    with suppress(ValueError):
        config |= dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config["NAME"]:
        # The value is not quoted, because it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name, with any punctuation "
            "in the password percent-encoded. Unset it to use SQLite."
        )
    try:
        import_module("psycopg")
    except ImportError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL needs the PostgreSQL driver. Install Proscenium with its `postgres` "
            "extra (in a checkout: uv sync --extra postgres), or unset it to use SQLite. On "
            "Windows on ARM, PostgreSQL's libpq must be on PATH too."
        ) from error
    return config | {"OPTIONS": POSTGRESQL_OPTIONS | config.get("OPTIONS", {})}


@dataclass(frozen=True)
class Address:
    """Where people reach the site. All blank if the host has not said."""

    origin: str = ""
    host: str = ""
    prefix: str = ""


def public_address() -> Address:
    url = os.environ.get("PROSCENIUM_URL", "").strip()
    try:
        return _parse_address(url) if url else Address()
    except ValueError as error:
        raise ImproperlyConfigured(
            f"PROSCENIUM_URL is not usable: {error}. Set it to the address that people type, "
            "such as https://example.org or https://example.org/play."
        ) from error


def _parse_address(url: str) -> Address:
    """Spelt as browsers spell Host and Origin, which are compared with it letter by letter."""
    parts = urlsplit(url)
    if parts.scheme not in DEFAULT_PORTS:
        raise ValueError("it must start with http:// or https://")
    if parts.query or parts.fragment or "@" in parts.netloc:
        raise ValueError("it cannot have a ?, # or @ part")
    host = (parts.hostname or "").encode("idna").decode()
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]*|[0-9a-f:]+", host):
        raise ValueError("it needs a host name made of letters, digits, dots and dashes")
    prefix = parts.path.rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", prefix, re.ASCII):
        raise ValueError("its path may hold only letters, digits and - _ . ~")
    host = f"[{host}]" if ":" in host else host
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return Address(origin=f"{parts.scheme}://{host}{port}", host=host, prefix=prefix)
