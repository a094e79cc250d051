import base64
import sys
from pathlib import Path

import pytest

from plotledger.ledger.importers.rolls import read_rolls
from tests.cli.importers import files
from tests.cli.importers.files import die, message, roll, save

MACRO = 'saveDataToFile(JSON.stringify(game.messages.contents), "text/json", "messages.json")'
# Written by classic-level 1.4, which Foundry uses. The table, packed with Snappy, has messages
# a, b and c with 11, 22 and 33. The log then deletes b and changes c to 44.
DATABASE = {
    "000005.ldb": (
        "iwhEABPGAiFtZXNzYWdlcyFhAQEABQHoeyJfaWQiOiJhIiwiYXV0aG9yIjoidTEiLCJ0aW1lc3RhbXAiOjE3NzI2"
        "NTQ0MDAwMDAsImNvbnRlbnQBNv4BAP4BAP4BAA0BQCIsInJvbGxzIjpbeyJ0ZXJtCQpEZmFjZXMiOjEwMCwicmVz"
        "dWx0CRgAcgUMFCI6MTF9XQUCGAoJxgJiAQIlUjVTAGL+UwH+UwH+UwH+UwHOUwEEMjIlUQBdJVMIYwEDNlMBAGP+"
        "UwH+UwH+UwH+UwHOUwFAMzN9XX1dfV19AAAAAAEAAAABGYZOLyC4KKgAZCIgBgAAAAAJAAAACwCaENjFACIDZmls"
        "dGVyLmxldmVsZGIuQnVpbHRpbkJsb29tRmlsdGVyMusBEgAAAAABAAAAAP0jRvsACQMiAf////////8A5gEAAAAA"
        "AQAAAADCtqoWggIwtwIXAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAFf7gIskdUfb"
    ),
    "000006.log": (
        "OFgFWhkAAQQAAAAAAAAAAQAAAAALIW1lc3NhZ2VzIWKQftoOmAABBQAAAAAAAAABAAAAAQshbWVzc2FnZXMhY357"
        "Il9pZCI6ImMiLCJhdXRob3IiOiJ1MSIsInRpbWVzdGFtcCI6MTc3MjY1NDQwMDAwMCwiY29udGVudCI6IiIsInJv"
        "bGxzIjpbeyJ0ZXJtcyI6W3siZmFjZXMiOjEwMCwicmVzdWx0cyI6W3sicmVzdWx0Ijo0NH1dfV19XX0="
    ),
    "CURRENT": ("TUFOSUZFU1QtMDAwMDA0Cg=="),
    "MANIFEST-000004": (
        "Vvm4+BwAAQEabGV2ZWxkYi5CeXRld2lzZUNvbXBhcmF0b3Jge7sDNQABAgYJAAMHBAMHAAWDAxMhbWVzc2FnZXMh"
        "YQEBAAAAAAAAEyFtZXNzYWdlcyFjAQMAAAAAAAA="
    ),
    "LOCK": "",
    "LOG": "",
}
needs_rocksdict = pytest.mark.skipif(
    sys.version_info >= (3, 15), reason="rocksdict has no build for Python 3.15"
)


@pytest.fixture
def folder():
    path = Path("world/data/messages")
    path.mkdir(parents=True)
    for name, content in DATABASE.items():
        (path / name).write_bytes(base64.b64decode(content))
    save(files.store(message("a", roll(die(11)))), "world/data/messages.db")
    return path


@needs_rocksdict
@pytest.mark.parametrize("given", ["world", "world/data", "world/data/messages"])
def test_the_database_is_read_as_it_last_stood_and_left_untouched(folder, given):
    def contents():
        return {each: (each.read_bytes(), each.stat().st_mtime_ns) for each in folder.iterdir()}

    before = contents()
    found = read_rolls(given, None)
    assert [(each.id, each.natural) for each in found.rolls] == [("a/0", 11), ("c/0", 44)]
    assert contents() == before


@needs_rocksdict
def test_the_folder_adds_only_what_an_import_from_before_the_migration_lacked(table, folder):
    files.bring(table, files.store(message("a", roll(die(11)))), "--map u1=Nova")
    assert table.json("import rolls world")["new"] == 1


def test_an_older_world_is_read_from_its_file():
    Path("old/data").mkdir(parents=True)
    save(files.store(message("a", roll(die(5)))), "old/data/messages.db")
    assert [each.natural for each in read_rolls("old", None).rolls] == [5]


@pytest.mark.parametrize("name", DATABASE)
def test_one_file_of_the_folder_is_refused_there_or_elsewhere(table, folder, name):
    for path in (folder / name, save((folder / name).read_bytes(), name)):
        refusal = table.refused(f"import rolls {Path(path).as_posix()}")
        assert "only one part" in refusal
        assert MACRO in refusal


def test_what_a_migration_leaves_behind_is_refused_with_the_macro(table, folder):
    Path("empty").mkdir()
    for path in ("world/data/messages.db", save("", "messages.db"), "empty"):
        assert MACRO in table.refused(f"import rolls {path}")


@needs_rocksdict
@pytest.mark.parametrize("name", ["000005.ldb", "000006.log", "MANIFEST-000004"])
def test_a_damaged_database_is_refused_and_not_read_in_part(table, folder, name):
    content = (folder / name).read_bytes()
    for damaged in (content[:20] + b"???" + content[23:], content[:-5]):
        (folder / name).write_bytes(damaged)
        assert MACRO in table.refused("import rolls world")
    (folder / name).unlink()
    assert MACRO in table.refused("import rolls world")


def test_without_the_library_the_macro_is_the_way(table, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "rocksdict", None)
    refusal = table.refused("import rolls world")
    assert "Install plotledger with Python 3.14" in refusal
    assert MACRO in refusal
    assert "try again" not in refusal
