"""The folder that holds a server's database and secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("DECLAREUP_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else user_data_path("declare-up", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The key kept in the folder, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
