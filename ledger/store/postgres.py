"""Campaigns in a shared PostgreSQL database, picked by `?campaign=NAME` in the URL."""

import logging
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any, Self
from urllib.parse import unquote

from plotledger.ledger.errors import NoLedger, StoreFault, Unconfirmed
from plotledger.ledger.store.application import IntegrityError, LedgerApplication, PersistenceError
from plotledger.ledger.store.base import LOCK_SECONDS, Conflict, Store, chunks
from plotledger.ledger.store.codec import ChainedEntry, NewRow
from plotledger.ledger.store.private import NOTHING, PrivateChange, PrivateRows, PrivateTables

try:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict

    from plotledger.ledger.store.postgres_application import (
        TABLE,
        TRACKING_TABLE,
        DatabaseApplication,
        query_on,
    )
except ImportError:
    raise StoreFault(
        "PostgreSQL needs psycopg. Install 'psycopg[binary,pool]', or plotledger's extra, postgres."
    ) from None

GUARDS = f"""
CREATE INDEX {TABLE}_by_month ON public.{TABLE} (originator_id, topic, originator_version);
CREATE FUNCTION public.plotledger_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'entries are never changed'; END $$;
CREATE TRIGGER no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON public.{TABLE}
    EXECUTE FUNCTION public.plotledger_refuse();
CREATE FUNCTION public.plotledger_follow() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM (SELECT originator_id AS campaign, min(originator_version) AS first,
                            max(originator_version) AS last, count(*) AS size
                     FROM added GROUP BY 1) AS run
        WHERE last - first + 1 <> size OR first <> 1 AND NOT EXISTS (
            SELECT FROM public.{TABLE}
            WHERE originator_id = campaign AND originator_version = first - 1))
    THEN RAISE integrity_constraint_violation USING MESSAGE = 'entries are only appended';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER only_append AFTER INSERT ON public.{TABLE} REFERENCING NEW TABLE AS added
    EXECUTE FUNCTION public.plotledger_follow();
"""
IS_WRITER = f"has_table_privilege('public.{TABLE}', 'INSERT')"
FOR_WRITERS = (
    # Whoever may write entries has the rows without a further grant, and nobody else sees any.
    "ALTER TABLE {table} ENABLE ROW LEVEL SECURITY",
    f"CREATE POLICY writers ON {{table}} USING ({IS_WRITER})",
    "GRANT SELECT, INSERT, DELETE ON {table} TO PUBLIC",
)
PRIVATE_TABLES = PrivateTables(
    prefix="public.plotledger_",
    exists="SELECT 1 FROM pg_tables WHERE schemaname = 'public' AND tablename = 'plotledger_box'",
    schema=(
        "CREATE TABLE {table} (originator_id text PRIMARY KEY, state bytea NOT NULL)",
        *FOR_WRITERS,
    ),
)
# In seconds. The keepalives notice a line that has gone dead without being closed.
TIME_LIMITS = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 2}
# How long to go on sending a commit whose answer was lost.
RESEND_SECONDS = 5
CAMPAIGN = re.compile(r"(?<=[?&])campaign=([^&]*)&?")


def _cause(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return f"PostgreSQL: {first_line}"


def _was_answered(error: PersistenceError) -> bool:
    """Whether the server turned a statement down, as against losing the line or shutting down."""
    code = getattr(error.__cause__, "sqlstate", None)
    return code is not None and not code.startswith(("08", "57P"))


class DatabaseStore(Store):
    table = f"public.{TABLE}"
    private_tables = PRIVATE_TABLES
    tracking_table = f"public.{TRACKING_TABLE}"

    def __init__(self, url: str) -> None:
        self.location = url
        if named := CAMPAIGN.search(url):
            self.campaign = unquote(named[1])
        try:
            settings: dict[str, Any] = conninfo_to_dict(CAMPAIGN.sub("", url).rstrip("?&"))
            # An unescaped @ or / spills the password into the parts that errors quote.
            quoted = "".join(settings.get(part, "") for part in ("host", "port", "dbname"))
            if "@" in quoted:
                raise ValueError
        except psycopg.Error, ValueError:
            raise StoreFault(
                "That is not a PostgreSQL URL. Write postgresql://USER@HOST/DATABASE?campaign=NAME,"
                " with the password percent-encoded or in $PGPASSWORD."
            ) from None
        # A database in SQL_ASCII would otherwise hand its text back as bytes.
        settings = TIME_LIMITS | settings | {"client_encoding": "utf8"}
        settings["options"] = f"-c lock_timeout={LOCK_SECONDS}s {settings.get('options', '')}"
        logging.getLogger("psycopg").addHandler(logging.NullHandler())
        with self.explained():
            # The recorder's pool would report any cause as a time-out.
            psycopg.connect(**settings).close()
            self._application = DatabaseApplication(self, settings)
        self._datastore = self._application.recorder.datastore

    def has_table(self, name: str) -> bool:
        return bool(self.query("SELECT to_regclass(:table)", table=name)[0][0])

    @classmethod
    def open(cls, location: str) -> Self:
        store = cls(location)
        if not (store.has_table(cls.table) and store.last()):
            store.close()
            raise NoLedger(
                f"That database has no campaign called {store.campaign!r}. "
                "Check ?campaign=NAME in the URL."
            )
        return store

    @classmethod
    def create(
        cls,
        location: str,
        rows: Iterable[NewRow],
        *,
        format: int,
        withheld: bool,
        private: PrivateRows,
    ) -> None:
        if withheld:
            raise StoreFault("A players' copy is a file. Restore it to a path instead.")
        with closing(cls(location)) as store, store.explained():
            recorder = store._application.recorder
            with recorder.datastore.transaction(commit=True) as cursor:
                # Two first campaigns may be started at once.
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [TABLE])
                found = cursor.execute("SELECT to_regclass(%s) AS id", [cls.table]).fetchall()
                if not found[0]["id"]:
                    table, row_type = recorder.sql_create_statements
                    cursor.execute(table).execute(GUARDS)
                    # Another program's use of eventsourcing may have made the type already.
                    if not recorder.datastore.psycopg_type_adapters:
                        cursor.execute(row_type)
                    PRIVATE_TABLES.create(partial(query_on, cursor.connection))
                    store._create_tracking(cursor)
            recorder.datastore.register_type_adapters()
            if store.last():
                raise StoreFault(
                    f"That database already has a campaign called {store.campaign!r}. "
                    "Name another with ?campaign=NAME in the URL."
                )
            # An administrator may have removed an earlier campaign of this name.
            store.forget_position()
            store._fill(rows, private)

    def _fill(self, rows: Iterable[NewRow], private: PrivateRows) -> None:
        sent: list[NewRow] = []
        try:
            with self._datastore.transaction(commit=True) as cursor:
                for chunk in chunks(rows):
                    self._application.copy_in(chunk, cursor=cursor)
                if private != NOTHING:
                    PRIVATE_TABLES.write(
                        partial(query_on, cursor.connection), self.campaign, private
                    )
                sent = chunk
        except PersistenceError as error:
            if not sent or _was_answered(error):
                raise
            with suppress(StoreFault):
                if self.holds(sent[-1]):
                    return
            raise Unconfirmed(
                f"{_cause(error)}. It is not known whether the campaign was stored. "
                "Running the same command again is safe, since it never writes over a campaign."
            ) from None

    def append(
        self, entries: Sequence[ChainedEntry], format: int = 1, private: PrivateChange | None = None
    ) -> None:
        """Sending the same rows again is safe, since each number can be taken only once."""
        try:
            self._application.events.put(entries, private=private)
            return
        except IntegrityError:
            raise Conflict from None
        except PersistenceError as error:
            if _was_answered(error):
                with self.explained():
                    raise
            lost = _cause(error)
        deadline = time.monotonic() + RESEND_SECONDS
        while time.monotonic() < deadline:
            with suppress(PersistenceError, StoreFault):
                with suppress(IntegrityError, Conflict):
                    self._application.events.put(entries, private=private)
                    return
                # The numbers are taken, either by the first try or by another writer.
                if self.holds_commit(entries, private):
                    return
                raise Conflict
            time.sleep(0.2)
        raise Unconfirmed(lost)

    @property
    def shows_private(self) -> bool:
        return bool(self.query(f"SELECT {IS_WRITER}")[0][0])

    def _create_tracking(self, cursor: psycopg.Cursor[Any]) -> None:
        """Two campaigns may need it at once, and the second must find it whole."""
        query, table = partial(query_on, cursor.connection), self.tracking_table
        query("SELECT pg_advisory_xact_lock(hashtext(:name))", name=TABLE)
        exists = "SELECT 1 FROM pg_tables WHERE schemaname = 'public' AND tablename = :name"
        if not query(exists, name=TRACKING_TABLE):
            for create in self._application.tracking_recorder().sql_create_statements:
                cursor.execute(create)
            for statement in *FOR_WRITERS, "GRANT UPDATE ON {table} TO PUBLIC":
                query(statement.format(table=table))

    def create_tracking_table(self) -> None:
        if not self.has_table(self.tracking_table):
            with self.explained(), self._datastore.transaction(commit=True) as cursor:
                self._create_tracking(cursor)

    def check_can_track(self) -> None:
        self.create_tracking_table()
        self.query(f"UPDATE {self.tracking_table} SET notification_id = 0 WHERE false")

    @contextmanager
    def announcing(self) -> Iterator[bool]:
        """The lock is the connection's, and this store has only the one."""
        lock, name = "(hashtext('plotledger announcing'), hashtext(:name))", self.campaign
        [[is_ours]] = self.query(f"SELECT pg_try_advisory_lock{lock}", name=name)
        try:
            yield is_ours
        finally:
            with suppress(StoreFault):
                if is_ours:
                    self.query(f"SELECT pg_advisory_unlock{lock}", name=name)

    def close(self) -> None:
        self._application.close()

    @contextmanager
    def application(self) -> Iterator[LedgerApplication]:
        with self.explained():
            yield self._application

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, PersistenceError) as error:
            raise StoreFault(
                f"{_cause(error)}. Check the URL, the role's rights and that the server is up."
            ) from None

    def query(self, sql: str, **parameters: object) -> list[Any]:
        with self.explained(), self._datastore.get_connection() as connection:
            return query_on(connection, sql, **parameters)
