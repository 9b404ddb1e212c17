"""The real settings, on a throwaway data folder."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# Otherwise each worker, and each process that it starts, would compile everything again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(100_000)

os.environ.pop("PROSCENIUM_URL", None)
os.environ.pop("PROSCENIUM_BACKUP_DIR", None)
os.environ["PROSCENIUM_DATA_DIR"] = tempfile.mkdtemp(prefix="proscenium-tests-")
atexit.register(shutil.rmtree, os.environ["PROSCENIUM_DATA_DIR"], ignore_errors=True)

from proscenium.settings import *  # noqa: E402, F403
from proscenium.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because the stream's threads need their own connections to it.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    _options = DATABASES["default"]["OPTIONS"]
    _options["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    # Each savepoint is a new statement, and they would push the rest out of the usual 128.
    _options["cached_statements"] = 4096

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
