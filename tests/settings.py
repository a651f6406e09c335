"""The real settings, on a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "REDIS_URL", "DECLAREUP_PUBLIC_URL", "DECLAREUP_HOST"):
    os.environ.pop(name, None)
if postgresql := os.environ.get("DECLAREUP_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = postgresql
os.environ["DECLAREUP_DATA_DIR"] = tempfile.mkdtemp(prefix="declare-up-")
atexit.register(shutil.rmtree, os.environ["DECLAREUP_DATA_DIR"], ignore_errors=True)

from combat_site.settings import *  # noqa: E402, F403
from combat_site.settings import DATA_DIR, DATABASES  # noqa: E402

if not postgresql:
    # A file, and not memory, so that threads race as they do in a real server.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Every test here comes from one address, and at a machine's pace. Real servers keep the defaults.
COMMANDS_A_SECOND = 1_000_000
GUESSING_WINDOW = 1e-6
