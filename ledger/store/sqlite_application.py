"""The eventsourcing application of a SQLite file."""

from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from plotledger.ledger.store.application import CampaignRecorder, LedgerApplication
from plotledger.ledger.store.base import Store
from plotledger.ledger.store.private import PrivateChange

# The module above has to be the first to import eventsourcing.
# isort: split
from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteFactory,
    SQLiteTrackingRecorder,
)

# Without secure_delete, earlier states of the ballot box would linger in the file.
DURABLE = ("synchronous = EXTRA", "trusted_schema = OFF", "secure_delete = ON")


def _query(cursor: SQLiteCursor, sql: str, **parameters: object) -> list[Any]:
    cursor.execute(sql, parameters)
    return list(cursor.fetchall())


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
        private: PrivateChange | None = None,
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
                # SQLite waits for the lock only if a transaction writes before it reads.
                cursor.execute(f"DELETE FROM {self.store.table} WHERE 0")
                cursor.executemany(self.insert_events_statement, rows)
                if private:
                    self.change_private(partial(_query, cursor), private)
                cursor.execute("PRAGMA user_version")
                if cursor.fetchone()[0] < format:
                    cursor.execute(f"PRAGMA user_version = {format:d}")


class FileApplication(LedgerApplication):
    recorder: FileRecorder

    def __init__(self, store: Store, uri: str, lock_seconds: int) -> None:
        env = {"SQLITE_DBNAME": uri, "SQLITE_LOCK_TIMEOUT": str(lock_seconds)}
        super().__init__(store, {"PERSISTENCE_MODULE": "eventsourcing.sqlite", **env})

    def construct_recorder(self) -> FileRecorder:
        datastore = cast(SQLiteFactory, self.factory).datastore
        # Stops the switch to WAL, under which a copy of the file can silently lack entries.
        datastore.pool.is_journal_mode_wal = True
        return FileRecorder(self.store, datastore)

    def tracking_recorder(self) -> SQLiteTrackingRecorder:
        return SQLiteTrackingRecorder(self.recorder.datastore)
