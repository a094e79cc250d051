"""The eventsourcing application of a campaign in PostgreSQL."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any, cast

from psycopg import Cursor

from plotledger.ledger.store.application import CampaignRecorder, LedgerApplication
from plotledger.ledger.store.base import Store

# The module above has to be the first to import eventsourcing.
# isort: split
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore, PostgresFactory

TABLE = "plotledger_entries"
RECONNECT_SECONDS = 5


class DatabaseRecorder(CampaignRecorder, PostgresAggregateRecorder):
    def __init__(self, store: Store, datastore: PostgresDatastore) -> None:
        super().__init__(datastore, events_table_name=TABLE)
        self.store = store

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, cursor: Cursor[Any] | None = None, **_: Any
    ) -> None:
        """One try, in `cursor`'s transaction if there is one. Retries would hide a lost answer."""
        rows = [
            self.construct_pg_stored_event(
                each.originator_id, each.originator_version, each.topic, each.state
            )
            for each in stored_events
        ]
        with nullcontext(cursor) if cursor else self.datastore.cursor() as chosen:
            chosen.execute(self.insert_events_statement, (rows,))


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
