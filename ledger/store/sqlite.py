"""A ledger in one SQLite file, whole whenever no command is running."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from os.path import samestat
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import quote

from plotledger.data import FORMAT
from plotledger.ledger.errors import (
    NewerFormat,
    NoLedger,
    NotALedger,
    Refusal,
    StoreFault,
    Unconfirmed,
)
from plotledger.ledger.store.base import LOCK_SECONDS, Conflict, Store, chunks
from plotledger.ledger.store.codec import ChainedEntry, NewRow
from plotledger.ledger.store.files import staged
from plotledger.ledger.store.lock_file import lock_file
from plotledger.ledger.store.private import NOTHING, PrivateChange, PrivateRows, PrivateTables

if TYPE_CHECKING:
    from plotledger.ledger.store.sqlite_application import FileApplication

# What a file's header says that it is.
LEDGER_ID = int.from_bytes(b"PLOT")
PLAYERS_COPY_ID = int.from_bytes(b"PLAY")

# The recorder's columns, with the entry number as the row id: a file holds one campaign.
SCHEMA = (
    """CREATE TABLE stored_events (
       originator_id TEXT NOT NULL, originator_version INTEGER PRIMARY KEY,
       topic TEXT NOT NULL, state BLOB NOT NULL)""",
    "CREATE INDEX by_month ON stored_events (topic)",
    """CREATE TRIGGER only_append BEFORE INSERT ON stored_events
       WHEN NEW.originator_version
         IS NOT (SELECT coalesce(max(originator_version), 0) + 1 FROM stored_events)
       BEGIN SELECT RAISE(ABORT, 'entries are only appended'); END""",
    """CREATE TRIGGER no_update BEFORE UPDATE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'entries are never changed'); END""",
    """CREATE TRIGGER no_delete BEFORE DELETE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'entries are never deleted'); END""",
)

# For a new file, which nobody sees until it is complete and synced.
UNSEEN = ("synchronous = OFF", "journal_mode = MEMORY")

FOREIGN = "is not a plotledger ledger"
READ_ONLY = "or its folder is read-only. Make both writable, or work on a copy"
CORRUPT = "is damaged or cut short. Go back to a copy, or restore an export"
CAUSES = {
    sqlite3.SQLITE_NOTADB: FOREIGN,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: CORRUPT,
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that, or try again in a moment",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "met a disk error; is the disk full? Check it and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check its permissions and its folder's",
}


def file_uri(path: PurePath) -> str:
    # With its separators escaped, SQLite cannot take the server of a network share for a host.
    # "rw" never creates a file, and falls back to reading one that is write-protected.
    return f"file:{quote(bytes(path), safe='')}?mode=rw"


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class FileStore(Store):
    table = "stored_events"
    tracking_table = "tracking"
    state = "coalesce(CAST(state AS BLOB), x'')"
    contains = "instr(state, :text) > 0"
    private_tables = PrivateTables(
        prefix="ballot_",
        exists="SELECT 1 FROM sqlite_master WHERE name = 'ballot_box'",
        schema=("CREATE TABLE {table} (originator_id TEXT NOT NULL, state BLOB NOT NULL)",),
    )

    def __init__(self, path: Path, name: str) -> None:
        # A second process opens `location`, perhaps after the program has changed its folder.
        self.path, self.name, self.location = path, name, str(path.absolute())
        self._uri = file_uri(path.absolute())
        with self.explained():
            self._reader = sqlite3.connect(
                self._uri,
                timeout=LOCK_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        self.query("PRAGMA trusted_schema = OFF")
        self._file = path.stat()

    def check_present(self) -> None:
        with suppress(OSError):
            if samestat(self.path.stat(), self._file):
                return
        raise StoreFault(f"{self.name} was moved or replaced while it was open.")

    @classmethod
    def open(cls, location: str) -> Self:
        path = Path(location)
        if not path.is_file():
            raise NoLedger(f"There is no ledger at {location}.")
        store = cls(path, location)
        try:
            store._check_header()
        except Refusal:
            store.close()
            raise
        return store

    def _check_header(self) -> None:
        application, version, pages, page_size = (
            self.query(f"PRAGMA {name}")[0][0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        if application not in (LEDGER_ID, PLAYERS_COPY_ID):
            raise NotALedger(f"{self.name} {FOREIGN}.")
        if version > FORMAT:
            raise NewerFormat(f"{self.name} is in a newer format ({version}). Upgrade plotledger.")
        if self.path.stat().st_size < pages * page_size:
            raise StoreFault(f"{self.name} {CORRUPT}.")
        self.is_players_copy = application == PLAYERS_COPY_ID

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
        with staged(Path(location), overwrite=False) as path, closing(cls(path, location)) as store:
            for pragma in UNSEEN:
                store.query(f"PRAGMA {pragma}")
            store.query(f"PRAGMA application_id = {PLAYERS_COPY_ID if withheld else LEDGER_ID}")
            for statement in SCHEMA:
                store.query(statement)
            for chunk in chunks(rows):
                with store.application() as application:
                    application.copy_in(chunk, format=format, pragmas=UNSEEN)
            if private != NOTHING:
                store.private_tables.write(store.query, store.campaign, private)

    def close(self) -> None:
        self._reader.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = CAUSES.get(_code(error), f"cannot be used ({error}). Go back to a copy")
            kind = NotALedger if cause == FOREIGN else StoreFault
            raise kind(f"{self.name} {cause}. Nothing was written.") from error

    def query(self, sql: str, **parameters: object) -> list[Any]:
        with self.explained():
            return self._reader.execute(sql, parameters).fetchall()

    @contextmanager
    def _application(self) -> Iterator[FileApplication]:
        """With the driver's own errors, whose codes name the cause."""
        # Importing eventsourcing takes a fifth of a short read's time, so reads go without.
        from plotledger.ledger.store.application import IntegrityError, PersistenceError
        from plotledger.ledger.store.sqlite_application import FileApplication

        # Closing it rolls back a commit that timed out.
        with closing(FileApplication(self, self._uri, LOCK_SECONDS)) as application:
            try:
                yield application
            except IntegrityError:
                raise Conflict from None
            except PersistenceError as error:
                raise error.__cause__ or error from None

    @contextmanager
    def application(self) -> Iterator[FileApplication]:
        with self.explained(), self._application() as application:
            yield application

    def has_table(self, name: str) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE name = :name", name=name))

    def create_tracking_table(self) -> None:
        if not self.has_table(self.tracking_table):
            with self.application() as application:
                application.tracking_recorder().create_table()

    def check_can_track(self) -> None:
        self._check_writable()
        self.query(f"DELETE FROM {self.table} WHERE 0")

    @contextmanager
    def announcing(self) -> Iterator[bool]:
        self._check_writable()
        with self.explained(), lock_file(Path(f"{self.path.resolve()}-announcing")) as is_ours:
            yield is_ours

    def _check_writable(self) -> None:
        # SQLite would let an administrator write to a file that is marked read-only.
        if not self.path.stat().st_mode & 0o222:
            raise StoreFault(f"{self.name} {READ_ONLY}. Nothing was written.")

    def append(
        self, entries: Sequence[ChainedEntry], format: int = 1, private: PrivateChange | None = None
    ) -> None:
        self._check_writable()
        with self.explained():
            try:
                with self._application() as application:
                    application.events.put(entries, format=format, private=private)
            except sqlite3.Error as error:
                # The folder is synced after the commit has taken effect, and that too can fail.
                if _code(error) != sqlite3.SQLITE_IOERR or not self._confirmed(entries, private):
                    raise

    def _confirmed(self, entries: Sequence[ChainedEntry], private: PrivateChange | None) -> bool:
        try:
            return self.holds_commit(entries, private)
        except StoreFault:
            raise Unconfirmed(f"{self.name} met a disk error") from None
