"""A lock that the system gives up when its holder is killed."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from plotledger.ledger.errors import StoreFault


@contextmanager
def lock_file(path: Path) -> Iterator[bool]:
    """Yields whether it was free. It is an empty database, since SQLite can lock on any system."""
    try:
        file = path.open("ab")
    except OSError as error:
        raise StoreFault(f"Cannot write {path}: {error.strerror}. Check its folder.") from error
    with file, closing(sqlite3.connect(path, timeout=0)) as connection:
        is_ours = False
        with suppress(FileNotFoundError, sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
            # Its last holder may have removed it meanwhile, and another may have made a new one.
            is_ours = os.path.samestat(os.fstat(file.fileno()), path.stat())
        try:
            yield is_ours
        finally:
            # Windows cannot remove an open file, and one that is left does no harm.
            with suppress(OSError):
                if is_ours:
                    path.unlink()
