"""The eventsourcing application of a SQLite file."""

from collections.abc import Sequence
from typing import Any, cast

from plotledger.ledger.store.application import CampaignRecorder, LedgerApplication
from plotledger.ledger.store.base import Store

# The module above has to be the first to import eventsourcing.
# isort: split
from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore, SQLiteFactory

DURABLE = ("synchronous = EXTRA", "trusted_schema = OFF")


class FileRecorder(CampaignRecorder, SQLiteAggregateRecorder):
    def __init__(self, store: Store, datastore: SQLiteDatastore) -> None:
        super().__init__(datastore, store.table)
        self.store = store

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        *,
        format: int = 1,
        pragmas: Sequence[str] = DURABLE,
        **_: Any,
    ) -> None:
        """Marks the file's format in the same transaction, so that neither is there alone."""
        rows = [
            (each.originator_id, each.originator_version, each.topic, each.state)
            for each in stored_events
        ]
        with self.datastore.get_connection(commit=True) as connection:
            for pragma in pragmas:
                connection.cursor().execute(f"PRAGMA {pragma}")
            with connection.transaction(commit=True) as cursor:
                cursor.executemany(self.insert_events_statement, rows)
                cursor.execute("PRAGMA user_version")
                if cursor.fetchone()[0] < format:
                    cursor.execute(f"PRAGMA user_version = {format:d}")


class FileApplication(LedgerApplication):
    def __init__(self, store: Store, uri: str, lock_seconds: int) -> None:
        env = {"SQLITE_DBNAME": uri, "SQLITE_LOCK_TIMEOUT": str(lock_seconds)}
        super().__init__(store, {"PERSISTENCE_MODULE": "eventsourcing.sqlite", **env})

    def construct_recorder(self) -> FileRecorder:
        datastore = cast(SQLiteFactory, self.factory).datastore
        # Stops the switch to WAL, under which a copy of the file can silently lack entries.
        datastore.pool.is_journal_mode_wal = True
        return FileRecorder(self.store, datastore)
