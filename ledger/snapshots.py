"""Month-end states in the user's private cache folder.

A snapshot is keyed on the hash of the last entry that can affect it, so a stale one is never
found. Anything that goes wrong here costs only time.
"""

import os
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from plotledger.data import VERSION

# The file's time tells apart two installs from git that carry one version number.
PROGRAM = f"{VERSION} {Path(__file__).stat().st_mtime_ns}".encode()
CHECKSUM_SIZE = 32


class Snapshots:
    def __init__(self, opening_hash: bytes, *, withheld: bool) -> None:
        # A players' copy has the same hashes, and must not see states that hold scores.
        self._name = opening_hash.hex()[:32] + ("-players" if withheld else "")

    @cached_property
    def _folder(self) -> Path:
        from platformdirs import user_cache_path

        root = os.environ.get("PLOTLEDGER_CACHE") or user_cache_path("plotledger", appauthor=False)
        return Path(root, self._name)

    def load(self, month: str, key: bytes) -> bytes | None:
        with suppress(OSError):
            stored = self._path(month).read_bytes()
            state = stored[CHECKSUM_SIZE:]
            if stored[:CHECKSUM_SIZE] == _checksum(month, key, state):
                return state
        return None

    def save(self, month: str, key: bytes, state: bytes) -> None:
        # A torn write fails its checksum, so there is no need to rename or to lock.
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path(month).touch(mode=0o600)
            self._path(month).write_bytes(_checksum(month, key, state) + state)

    def _path(self, month: str) -> Path:
        return self._folder / month


def _checksum(month: str, key: bytes, state: bytes) -> bytes:
    return sha256(b"".join((PROGRAM, month.encode(), key, state))).digest()
