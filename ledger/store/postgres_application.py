"""The eventsourcing application of a campaign in PostgreSQL."""

import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, cast

from psycopg import Connection, Cursor
from psycopg.rows import tuple_row

from plotledger.ledger.store.application import CampaignRecorder, LedgerApplication
from plotledger.ledger.store.base import LOCK_SECONDS, Store
from plotledger.ledger.store.private import PrivateChange

# The module above has to be the first to import eventsourcing.
# isort: split
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresDatastore,
    PostgresFactory,
    PostgresTrackingRecorder,
)

TABLE = "plotledger_entries"
TRACKING_TABLE = "plotledger_tracking"
RECONNECT_SECONDS = 5


def query_on(connection: Connection[Any], sql: str, **parameters: object) -> list[Any]:
    cursor = connection.cursor(row_factory=tuple_row, binary=True)
    cursor.execute(re.sub(r":(\w+)", r"%(\1)s", sql), parameters)
    return cursor.fetchall() if cursor.description else []


class DatabaseRecorder(CampaignRecorder, PostgresAggregateRecorder):
    def __init__(self, store: Store, datastore: PostgresDatastore) -> None:
        super().__init__(datastore, events_table_name=TABLE)
        self.store = store

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        *,
        cursor: Cursor[Any] | None = None,
        private: PrivateChange | None = None,
        **_: Any,
    ) -> None:
        """One try, in `cursor`'s transaction if there is one. Retries would hide a lost answer."""
        rows = [
            self.construct_pg_stored_event(
                each.originator_id, each.originator_version, each.topic, each.state
            )
            for each in stored_events
        ]
        if not private:
            with nullcontext(cursor) if cursor else self.datastore.cursor() as chosen:
                chosen.execute(self.insert_events_statement, (rows,))
            return
        with self.datastore.transaction(commit=True) as cursor:
            query = partial(query_on, cursor.connection)
            # A writer whose line has gone dead must not keep the lock.
            query(f"SET LOCAL idle_in_transaction_session_timeout = '{LOCK_SECONDS}s'")
            query("SELECT pg_advisory_xact_lock(hashtext(:name))", name=self.store.campaign)
            if rows:
                cursor.execute(self.insert_events_statement, (rows,))
            self.change_private(query, private)


class DatabaseApplication(LedgerApplication):
    recorder: DatabaseRecorder

    def __init__(self, store: Store, settings: Mapping[str, object]) -> None:
        self._settings = settings
        unused = ("POSTGRES_DBNAME", "POSTGRES_HOST", "POSTGRES_USER", "POSTGRES_PASSWORD")
        env = {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_CONNECT_TIMEOUT": str(RECONNECT_SECONDS),
            "POSTGRES_POOL_SIZE": "1",
            "POSTGRES_MAX_OVERFLOW": "0",
            # A restore reads its file while its transaction is open.
            "POSTGRES_IDLE_IN_TRANSACTION_SESSION_TIMEOUT": "0",
        }
        super().__init__(store, env | dict.fromkeys(unused, ""))

    def construct_recorder(self) -> DatabaseRecorder:
        datastore = cast(PostgresFactory, self.factory).datastore
        # The factory's settings have no room for sslmode and the other parts of a URL.
        pool = datastore.pool
        assert isinstance(pool.kwargs, dict)
        pool.kwargs = {"row_factory": pool.kwargs["row_factory"], **self._settings}
        return DatabaseRecorder(self.store, datastore)

    def tracking_recorder(self) -> PostgresTrackingRecorder:
        return PostgresTrackingRecorder(self.recorder.datastore, tracking_table_name=TRACKING_TABLE)
