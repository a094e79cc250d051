"""How far a campaign's announcements have got, as an eventsourcing tracking recorder keeps it."""

from contextlib import suppress

from plotledger.ledger.store.application import IntegrityError, Tracking
from plotledger.ledger.store.base import Store

# A tracking record is one number that only rises, so a commit's messages are its last two digits.
MESSAGES = 100


class AnnouncedPosition:
    """Every commit up to an entry is dealt with, and perhaps the first messages of a later one."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._entries, self._messages = store.tracking_names

    def _read(self, name: str) -> int:
        if not self._store.has_table(self._store.tracking_table):
            return 0
        with self._store.application() as application:
            return application.tracking_recorder().max_tracking_id(name) or 0

    def _record(self, name: str, number: int) -> None:
        self._store.create_tracking_table()
        # The recorder tries again when an answer is lost, and may then meet its own record.
        with self._store.application() as application, suppress(IntegrityError):
            application.tracking_recorder().insert_tracking(Tracking(name, number))

    def entry(self) -> int:
        """0 before the first post."""
        return self._read(self._entries)

    def begun(self) -> int:
        """The last commit whose messages were begun, or 0."""
        return self._read(self._messages) // MESSAGES

    def messages_of(self, commit: int) -> int:
        begun, count = divmod(self._read(self._messages), MESSAGES)
        return count if begun == commit else 0

    def record_entry(self, number: int) -> None:
        self._record(self._entries, number)

    def record_messages(self, commit: int, count: int) -> None:
        self._record(self._messages, commit * MESSAGES + count)
