"""Where a campaign was last served from this computer, so that a new link can lead there."""

from contextlib import suppress
from pathlib import Path

from plotledger.ledger.api import Ledger
from plotledger.ledger.store.cache import cache_folder


def _note(ledger: Ledger) -> Path:
    return cache_folder() / f"address-{ledger.store.identity.hex()[:32]}"


def remember_address(ledger: Ledger, address: str) -> None:
    with suppress(OSError):
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        _note(ledger).write_text(address, "utf-8")


def last_address(ledger: Ledger) -> str | None:
    with suppress(OSError):
        return _note(ledger).read_text("utf-8")
    return None
