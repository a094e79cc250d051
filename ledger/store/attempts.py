"""Commits that were sent and never confirmed, noted on this machine so that a retry is safe.

A commit can land only at the numbers that it was made for, so its seal tells whether it did.
"""

import time
from contextlib import suppress
from pathlib import Path

from plotledger.ledger.store.cache import cache_folder

# Later than this, the same command is more likely the next session's than a retry.
KEPT_DAYS = 3


class Attempts:
    def __init__(self, opening_hash: bytes) -> None:
        self._folder = cache_folder() / f"unconfirmed-{opening_hash.hex()[:32]}"

    def any(self) -> bool:
        return bool(self._files("*"))

    def _files(self, key: str) -> list[Path]:
        with suppress(OSError):
            oldest = time.time() - KEPT_DAYS * 86_400
            return [each for each in self._folder.glob(f"{key}.*") if each.stat().st_mtime > oldest]
        return []

    def seals(self, key: str) -> list[str]:
        return [each.suffix[1:] for each in self._files(key)]

    def note(self, key: str, seal: str) -> bool:
        """Returns whether it could be noted."""
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._folder / f"{key}.{seal}").touch()
            return True
        return False

    def forget(self, seal: str) -> None:
        with suppress(OSError):
            for note in self._folder.glob(f"*.{seal}"):
                note.unlink()
