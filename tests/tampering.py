"""What someone who holds the file can do to it."""

import sqlite3
from contextlib import closing, contextmanager
from hashlib import sha256

PUT = "UPDATE stored_events SET state = ? WHERE originator_version = ?"


@contextmanager
def unguarded(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        for trigger in "only_append", "no_update", "no_delete":
            connection.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        yield connection


def sql(path, statement, *values):
    with unguarded(path) as connection:
        return connection.execute(statement, values).fetchall()


def state(path, number):
    return sql(path, "SELECT state FROM stored_events WHERE originator_version = ?", number)[0][0]


def put(path, number, content):
    sql(path, PUT, content, number)


def edit(path, number, old, new):
    content = state(path, number)
    assert old in content[32:]
    put(path, number, content[:32] + content[32:].replace(old, new, 1))


def rehash(path):
    previous = bytes(32)
    rows = sql(path, "SELECT originator_version, state FROM stored_events ORDER BY 1")
    with unguarded(path) as connection:
        for number, content in rows:
            previous = sha256(previous + content[32:].partition(b"\n")[0]).digest()
            connection.execute(PUT, (previous + content[32:], number))
