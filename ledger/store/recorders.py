"""The one module that imports eventsourcing.

Recorders are constructed directly, because `Application` obeys environment variables over its
arguments and can end up saving to memory.
"""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from plotledger.ledger.store.base import LOCK_SECONDS, Conflict, NewRow

# The library imports whatever this variable names, and we never use its clock.
_tzinfo_topic = os.environ.pop("TZINFO_TOPIC", None)
try:
    from eventsourcing.persistence import (
        IntegrityError,
        PersistenceError,
        StoredEvent,
    )
    from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore
finally:
    if _tzinfo_topic is not None:
        os.environ["TZINFO_TOPIC"] = _tzinfo_topic

if TYPE_CHECKING:
    from eventsourcing.postgres import PostgresAggregateRecorder

__all__ = ["IntegrityError", "PersistenceError"]

RECONNECT_SECONDS = 5


class FileRecorder(SQLiteAggregateRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Marks the file's format in the same transaction, so that neither is there alone."""
        with self.datastore.transaction(commit=True) as cursor:
            self._insert_events(cursor, stored_events)
            cursor.execute("PRAGMA user_version")
            if cursor.fetchone()[0] < kwargs["format"]:
                cursor.execute(f"PRAGMA user_version = {kwargs['format']:d}")


def append_to_file(
    uri: str, table: str, pragmas: Iterable[str], campaign: str, rows: Iterable[NewRow], format: int
) -> None:
    # One connection, so that the pragmas hold for the insert. Closing it rolls back a commit that
    # timed out.
    datastore = SQLiteDatastore(
        uri, lock_timeout=LOCK_SECONDS, pool_size=1, max_overflow=0, originator_id_type="text"
    )
    # Stops the switch to WAL, under which a copy of the file can silently lack entries.
    datastore.pool.is_journal_mode_wal = True
    try:
        with datastore.get_connection(commit=False) as connection:
            for pragma in pragmas:
                connection.cursor().execute(f"PRAGMA {pragma}")
        recorder = FileRecorder(datastore, events_table_name=table)
        recorder.insert_events(stored_events(campaign, rows), format=format)
    except IntegrityError:
        raise Conflict from None
    except PersistenceError as error:
        # The driver's own error has the code that names the cause.
        raise error.__cause__ or error from None
    finally:
        datastore.close()


def postgres_recorder(settings: dict[str, Any], table: str) -> "PostgresAggregateRecorder":
    from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore

    datastore = PostgresDatastore(
        dbname="",
        host="",
        port="",
        user="",
        password="",
        connect_timeout=RECONNECT_SECONDS,
        originator_id_type="text",
    )
    # The constructor has no room for sslmode and the other settings of a URL.
    assert isinstance(datastore.pool.kwargs, dict)
    datastore.pool.kwargs = {"row_factory": datastore.pool.kwargs["row_factory"], **settings}
    return PostgresAggregateRecorder(datastore, events_table_name=table)


def stored_events(campaign: str, rows: Iterable[NewRow]) -> list[StoredEvent]:
    return [StoredEvent(campaign, number, month, state) for number, month, state in rows]
