"""The one module that imports eventsourcing.

Recorders are constructed directly, because `Application` obeys environment variables over its
arguments and can end up saving to memory.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

# The library imports whatever this variable names, and we never use its clock.
_tzinfo_topic = os.environ.pop("TZINFO_TOPIC", None)
try:
    from eventsourcing.persistence import (
        AggregateRecorder,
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

__all__ = ["AggregateRecorder", "IntegrityError", "PersistenceError"]

LOCK_SECONDS = 10


def sqlite_recorder(uri: str, table: str) -> SQLiteAggregateRecorder:
    # One connection, so that the pragmas set on it hold for every query.
    datastore = SQLiteDatastore(
        uri, lock_timeout=LOCK_SECONDS, pool_size=1, max_overflow=0, originator_id_type="text"
    )
    # Stops the switch to WAL, under which a copy of the file can silently lack entries.
    datastore.pool.is_journal_mode_wal = True
    return SQLiteAggregateRecorder(datastore, events_table_name=table)


def postgres_recorder(settings: dict[str, Any], table: str) -> "PostgresAggregateRecorder":
    from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore

    datastore = PostgresDatastore(
        dbname="", host="", port="", user="", password="", originator_id_type="text"
    )
    # The constructor has no room for sslmode and the other settings of a URL.
    assert isinstance(datastore.pool.kwargs, dict)
    datastore.pool.kwargs = {"row_factory": datastore.pool.kwargs["row_factory"], **settings}
    return PostgresAggregateRecorder(datastore, events_table_name=table)


def stored_events(campaign: str, rows: Iterable[tuple[int, str, bytes]]) -> list[StoredEvent]:
    return [StoredEvent(campaign, number, month, state) for number, month, state in rows]
