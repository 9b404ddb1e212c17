import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import ImproperlyConfigured

from proscenium import environment
from proscenium.environment import Address


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("", Address()),
        ("https://Example.org:443/", Address("https://example.org", "example.org")),
        ("http://example.org:81/a/b/", Address("http://example.org:81", "example.org", "/a/b")),
        ("https://bühne.test", Address("https://xn--bhne-0ra.test", "xn--bhne-0ra.test")),
        ("http://[::1]:8000", Address("http://[::1]:8000", "[::1]")),
    ],
)
def test_the_address_is_spelt_as_browsers_spell_it(monkeypatch, url, address):
    monkeypatch.setenv("PROSCENIUM_URL", url)
    assert environment.public_address() == address


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("example.org", "start with http"),
        ("https://", "host name"),
        ("https://*", "host name"),
        ("https://example.org:port", "Port"),
        ("https://example.org/?a", "cannot have"),
        ("https://me@example.org", "cannot have"),
        ("https://example.org/a b", "its path"),
        ("https://example.org/..", "its path"),
    ],
)
def test_a_bad_address_is_explained(monkeypatch, url, reason):
    monkeypatch.setenv("PROSCENIUM_URL", url)
    with pytest.raises(ImproperlyConfigured, match=f"PROSCENIUM_URL.*{reason}"):
        environment.public_address()


@pytest.mark.parametrize("url", ["nonsense", "mysql://me:hush@db/x", "postgres://me:hush@db:x/y"])
def test_a_bad_database_url_is_explained_without_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        environment.database(tmp_path)
    assert "hush" not in str(refusal.value)


def test_a_data_folder_that_is_a_file_is_explained(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PROSCENIUM_DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="Set PROSCENIUM_DATA_DIR"):
        environment.data_dir()


def test_starts_at_once_agree_on_one_private_key(tmp_path, monkeypatch):
    all_found_none, publish = Barrier(8), environment._publish

    def publish_together(*arguments):
        all_found_none.wait()
        publish(*arguments)

    monkeypatch.setattr(environment, "_publish", publish_together)
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(environment.secret_key, [tmp_path] * 8))
    (path,) = tmp_path.iterdir()
    assert keys == {path.read_text()}
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600


def test_an_empty_key_is_explained(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        environment.secret_key(tmp_path)
