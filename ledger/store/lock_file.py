"""A lock that the system gives up when its holder is killed."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from os.path import samestat
from pathlib import Path


def _take(connection: sqlite3.Connection, path: Path) -> bool:
    try:
        opened = path.stat()
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
        # Its last holder may have removed it since it was opened here.
        return samestat(opened, path.stat())
    except FileNotFoundError, sqlite3.OperationalError:
        return False


@contextmanager
def lock_file(path: Path) -> Iterator[bool]:
    """Yields whether it was free. It is an empty database, since SQLite can lock on any system."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        is_ours = _take(connection, path)
        try:
            yield is_ours
        finally:
            # Windows cannot remove an open file, and one that is left does no harm.
            with suppress(OSError):
                if is_ours:
                    path.unlink()
