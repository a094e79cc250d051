"""Month-end states in the user's private cache folder.

A snapshot is keyed on the hash of the last entry that can affect it, so a stale one is never
found. It is saved only once its months are proved complete, so a forged file cannot leave a wrong
one under a genuine hash. Anything that goes wrong here costs only time.
"""

import os
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct, msgpack

from plotledger import data
from plotledger.ledger.store.coverage import Coverage

CHECKSUM_SIZE = 32


class MonthEnd(Struct, frozen=True):
    # The campaign after the month's last entry, in MessagePack.
    state: bytes
    # The months that went into it.
    coverage: Coverage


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
    from platformdirs import user_cache_path

    root = os.environ.get("PLOTLEDGER_CACHE")
    return Path(root) if root else user_cache_path("plotledger", appauthor=False)


class Snapshots:
    def __init__(self, game: str, opening_hash: bytes, *, withheld: bool) -> None:
        # A players' copy has the same hashes, and must not see states that hold scores.
        self._name = f"{game}-{opening_hash.hex()[:32]}{'-players' if withheld else ''}"

    @cached_property
    def _folder(self) -> Path:
        return cache_folder() / self._name

    def load(self, month: str, key: bytes) -> MonthEnd | None:
        with suppress(OSError):
            stored = self._path(month).read_bytes()
            content = stored[CHECKSUM_SIZE:]
            if stored[:CHECKSUM_SIZE] == _checksum(month, key, content):
                return msgpack.decode(content, type=MonthEnd)
        return None

    def save(self, month: str, end: MonthEnd) -> None:
        content, (_, key) = msgpack.encode(end), end.coverage.highest
        # A torn write fails its checksum, so there is no need to rename or to lock.
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path(month).touch(mode=0o600)
            self._path(month).write_bytes(_checksum(month, key, content) + content)

    def _path(self, month: str) -> Path:
        # The month comes from the file's index, which may say anything.
        return self._folder / quote(month, safe="")


def _checksum(month: str, key: bytes, content: bytes) -> bytes:
    return sha256(b"".join((PROGRAM, month.encode(), key, content))).digest()
