"""What someone who holds the file can do to it."""

import sqlite3
from contextlib import closing
from hashlib import sha256


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for trigger in "only_append", "no_update", "no_delete":
            connection.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        return connection.execute(statement, values).fetchall()


def state(path, number):
    return sql(path, "SELECT state FROM stored_events WHERE originator_version = ?", number)[0][0]


def put(path, number, content):
    sql(path, "UPDATE stored_events SET state = ? WHERE originator_version = ?", content, number)


def edit(path, number, old, new):
    content = state(path, number)
    assert old in content[32:]
    put(path, number, content[:32] + content[32:].replace(old, new, 1))


def rehash(path):
    previous = bytes(32)
    for number, content in sql(
        path, "SELECT originator_version, state FROM stored_events ORDER BY 1"
    ):
        previous = sha256(previous + content[32:].partition(b"\n")[0]).digest()
        if previous != content[:32]:
            put(path, number, previous + content[32:])
