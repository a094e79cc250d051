"""Remembering that the last command only changed the ballot box, so that `undo` can stop.

Such a command leaves no entry, and the box keeps no order. Without a note, `undo` would take back
whatever came before it.
"""

from plotledger.ledger import BadValue, Cache, Ledger


class LastVote:
    """The note is tied to the last entry, so any later entry ends it."""

    def __init__(self, ledger: Ledger) -> None:
        self._cache, self._name = Cache("last-vote"), ledger.store.identity.hex()
        self._key = ledger.book().last_hash

    def note(self) -> None:
        self._cache.save(self._name, self._key, b"noted")

    def stop_undo(self, *, dry_run: bool) -> None:
        if not self._cache.load(self._name, self._key):
            return
        if not dry_run:
            self._cache.save(self._name, self._key, b"")
        raise BadValue(
            "Your last command changed only the ballot box, which `undo` cannot take back. "
            "See `box reset`, or run `undo` again for the entry before it."
        )
