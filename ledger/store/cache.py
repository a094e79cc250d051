"""Files in the user's private cache folder. One that is damaged or stale is simply not found.

Each has a key. A month's is the hash of the last entry that can affect it. It is saved only once
the months are proved complete, so a forged ledger cannot leave a wrong one under a genuine hash.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from msgspec import msgpack
from xdg_base_dirs import xdg_cache_home

from plotledger import data

CHECKSUM_SIZE = 32


def _program() -> bytes:
    """The size and time of every file that a state can depend on, so that an edit is noticed."""
    root, found = Path(data.__file__).parent.parent, []
    folders = [str(root / layer) for layer in ("data", "projections", "ledger")]
    for folder in folders:
        for item in os.scandir(folder):
            if item.name.endswith(".py"):
                found.append((item.name, (status := item.stat()).st_size, status.st_mtime_ns))
            elif item.name != "__pycache__" and item.is_dir():
                folders.append(item.path)
    return sha256(msgpack.encode((data.VERSION, sorted(found)))).digest()


PROGRAM = _program()


def cache_folder() -> Path:
    root = os.environ.get("PLOTLEDGER_CACHE")
    return Path(root) if root else xdg_cache_home() / "plotledger"


class Cache:
    """One folder of it."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder() / name

    def load(self, name: str, key: bytes) -> bytes | None:
        with suppress(OSError):
            stored = self._path(name).read_bytes()
            content = stored[CHECKSUM_SIZE:]
            if stored[:CHECKSUM_SIZE] == _checksum(name, key, content):
                return content
        return None

    def save(self, name: str, key: bytes, content: bytes) -> None:
        # A torn write fails its checksum, so there is no need to rename or to lock.
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path(name).touch(mode=0o600)
            self._path(name).write_bytes(_checksum(name, key, content) + content)

    def _path(self, name: str) -> Path:
        # It has a month from the ledger's index, which may say anything.
        return self._folder / quote(name, safe="")


def _checksum(name: str, key: bytes, content: bytes) -> bytes:
    return sha256(b"".join((PROGRAM, name.encode(), key, content))).digest()
