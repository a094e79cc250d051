import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.games.plot import commands
from plotledger.ledger.store import sqlite
from plotledger.ledger.store.sqlite_application import FileRecorder
from tests import tampering
from tests.running import GM, PLOTLEDGER, unix_only


def test_a_copy_of_the_file_is_whole_even_while_the_ledger_is_open(sample):
    with Ledger(sample.location) as ledger:
        seal = ledger.write(commands.roll("Nova", 5)).seal
        shutil.copy(sample.location, "copy")
        assert [path.name for path in Path().glob("campaign*")] == ["campaign.ledger"]
    assert GM("copy").json("verify")["seal"] == seal
    assert tampering.sql("copy", "PRAGMA journal_mode") == [("delete",)]


def test_a_commit_is_synced_with_its_folder(sample, monkeypatch):
    levels, insert = [], FileRecorder.insert_events

    def watched(recorder, events, **options):
        insert(recorder, events, **options)
        with recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA synchronous")
            levels.append(cursor.fetchone()[0])

    monkeypatch.setattr(FileRecorder, "insert_events", watched)
    sample("roll Nova 5")
    assert levels == [3]


@pytest.mark.parametrize(
    "name", ["what?.ledger", "no #1", ":memory:", "a%20b", "mode=memory", "file:x", "Zoë's"]
)
@unix_only
def test_any_file_name_is_just_a_name(name):
    GM(name).start()("character add A --player P")
    assert GM(name).json("verify")["entries"] == 2
    assert {path.name for path in Path().iterdir()} == {name, "cache"}
    assert Path(name).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("path", [r"\\nas\share\a b.ledger", r"C:\Games\a.ledger"])
@unix_only
def test_a_windows_path_reaches_sqlite_as_it_stands(path):
    # Here it is only an odd file name, which shows what SQLite made of the address.
    Path(path).touch()
    with closing(sqlite3.connect(sqlite.file_uri(PureWindowsPath(path)), uri=True)) as connection:
        assert connection.execute("PRAGMA database_list").fetchone()[2] == str(Path.cwd() / path)


def test_eventsourcings_environment_variables_are_ignored(gm):
    hostile = {
        "TZINFO_TOPIC": "no:such",
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "SQLITE_DBNAME": ":memory:",
    }
    subprocess.run(
        [PLOTLEDGER, "character", "add", "A", "--player", "P"], env=os.environ | hostile, check=True
    )
    assert list(gm.standings()) == ["A"]


def test_replacing_a_row_is_refused(gm):
    with closing(sqlite3.connect(gm.location)) as connection, pytest.raises(sqlite3.IntegrityError):
        connection.execute("INSERT OR REPLACE INTO stored_events VALUES ('campaign', 1, 'x', 'x')")


def test_a_gap_stops_a_read(sample):
    shutil.rmtree("cache")
    tampering.sql(sample.location, "DELETE FROM stored_events WHERE originator_version = 50")
    assert "entry 50: it is missing" in sample.refused("standings --as-of 2026-01-15")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Name,Plot\n" * 99), "not a plotledger ledger"),
        (lambda path: path.write_bytes(b""), "not a plotledger ledger"),
        (
            lambda path: (path.unlink(), tampering.sql(path, "CREATE TABLE theirs (x)")),
            "not a plotledger ledger",
        ),
        (lambda path: os.truncate(path, 8192), "cut short"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "cut short"),
        (lambda path: tampering.sql(path, "PRAGMA user_version = 3"), "newer format"),
        (
            lambda path: tampering.edit(path, 1, b'"format":2', b'"format":3,"new":1'),
            "newer format",
        ),
        (lambda path: path.chmod(0o444), "read-only"),
        (lambda path: path.unlink(), "no ledger at"),
    ],
    ids=[
        "text",
        "empty",
        "foreign",
        "truncated",
        "one byte short",
        "newer file",
        "newer entries",
        "read-only",
        "missing",
    ],
)
def test_an_unusable_file_is_named_and_left_alone(sample, spoil, cause):
    spoil(Path(sample.location))
    assert cause in sample.refused("roll Nova 5")


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM stored_events"])
def test_a_locked_file_is_named(sample, monkeypatch, lock):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 1)
    with closing(sqlite3.connect(sample.location, isolation_level=None)) as other:
        other.executescript(lock)
        assert "locked" in sample.run("roll Nova 5").stderr
    assert sample.json("roll Nova 5")["entries"] == [91]


@unix_only
def test_a_read_only_file_in_a_read_only_folder_can_be_audited(tmp_path):
    folder = tmp_path / "disc"
    folder.mkdir()
    GM(folder / "campaign.ledger").sample()
    (folder / "campaign.ledger").chmod(0o444)
    folder.chmod(0o555)
    # Root ignores permissions unless it gives that power up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if unprivileged and not (
        shutil.which("setpriv") and subprocess.run([*unprivileged, "true"]).returncode == 0
    ):
        pytest.skip("root cannot drop its right to write here")
    for line in ["verify"], ["standings"], ["replay", "2026-01"]:
        assert (
            subprocess.run(
                [*unprivileged, PLOTLEDGER, *line], cwd=folder, capture_output=True
            ).returncode
            == 0
        )
    assert [path.name for path in folder.iterdir()] == ["campaign.ledger"]
