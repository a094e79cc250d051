"""Files whose hashed bytes are all genuine, and whose tables or indexes lie."""

import json
import shutil
from pathlib import Path

import pytest

from plotledger.ledger.read import relay
from tests import tampering
from tests.running import GM, unix_only

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
FINE = 91
LOOSE = """CREATE TABLE loose (originator_id, originator_version, topic, state);
    INSERT INTO loose SELECT * FROM stored_events; DROP TABLE stored_events;
    ALTER TABLE loose RENAME TO stored_events;"""


def run(path, script):
    with tampering.unguarded(path) as connection:
        connection.executescript(script)


def index_over(path, rows):
    """Rebuild the month index from other rows, which a query by month then sees instead."""
    run(
        path,
        f"""DROP INDEX IF EXISTS by_month; CREATE TABLE other AS {rows};
        CREATE INDEX by_month ON other (topic, originator_id, originator_version, state);
        PRAGMA writable_schema = ON;
        UPDATE sqlite_master SET tbl_name = 'stored_events',
            sql = replace(sql, 'ON other', 'ON stored_events') WHERE name = 'by_month';""",
    )


def one_row_twice_and_the_fine_unfiled(path):
    run(
        path,
        f"""{LOOSE} INSERT INTO stored_events SELECT * FROM stored_events
        WHERE originator_version = 79;""",
    )
    index_over(path, f"SELECT * FROM stored_events WHERE originator_version != {FINE}")


def the_fine_unfiled(path):
    run(path, f"{LOOSE} UPDATE stored_events SET topic = NULL WHERE originator_version = {FINE}")


def a_smaller_fine_in_the_index(path):
    """The next entry is in another month, and finds the genuine fine by its number."""
    shutil.copy(path, "fork")
    tampering.edit("fork", FINE, b'"amount":-9', b'"amount":-1')
    tampering.rehash("fork")
    state = tampering.state("fork", FINE).hex()
    index_over(
        path,
        f"""SELECT originator_id, originator_version, topic,
        iif(originator_version = {FINE}, x'{state}', state) AS state FROM stored_events""",
    )


def another_history_in_the_index(path):
    shutil.copy(path, "fork")
    tampering.edit("fork", FINE, b'"amount":-9', b'"amount":-1')
    tampering.rehash("fork")
    rows = tampering.sql("fork", "SELECT originator_version, topic, state FROM stored_events")
    values = ",".join(f"({number}, '{month}', x'{state.hex()}')" for number, month, state in rows)
    index_over(
        path,
        f"""SELECT 'campaign' AS originator_id, column1 AS originator_version, column2 AS topic,
        column3 AS state FROM (VALUES {values})""",
    )


def rows_of_the_wrong_types(path):
    run(
        path,
        f"""{LOOSE} UPDATE stored_events SET state = NULL WHERE originator_version = {FINE};
        INSERT INTO stored_events VALUES ('campaign', 'last', '/dev/zero', 5);""",
    )


FORGERIES = [
    one_row_twice_and_the_fine_unfiled,
    the_fine_unfiled,
    a_smaller_fine_in_the_index,
    another_history_in_the_index,
    rows_of_the_wrong_types,
]


@pytest.fixture
def fined(sample):
    sample("grant Nova -9 --reason 'Sank the ferry' --on 2026-03-20")
    sample.script("roll Nova 5 --on 2026-04-01\nroll Nova 6 --on 2026-03-21")
    return sample


def figures(gm):
    return [gm.standings(options) for options in ("", "--as-of 2026-03", "--as-of 2026-02")]


@pytest.mark.parametrize("processes", [1, pytest.param(2, marks=unix_only)])
@pytest.mark.parametrize("forge", FORGERIES)
def test_verify_sees_every_number_exactly_once(fined, forge, processes, monkeypatch):
    monkeypatch.setattr(relay, "WORTH_SHARING", 0)
    monkeypatch.setattr(relay, "can_fork", lambda: processes == 2)
    seal = fined.json("verify")["seal"]
    forge(fined.location)
    for options in "", f"--seal {seal}":
        result = fined.run(f"verify {options} --json")
        assert (result.exit_code, json.loads(result.stdout)["ok"]) == (1, False)


@pytest.mark.parametrize("cache", ["empty", "earlier", "current"])
@pytest.mark.parametrize("forge", FORGERIES)
def test_no_file_leaves_figures_in_the_cache_for_another(fined, forge, cache):
    genuine, expected = Path(fined.location).read_bytes(), figures(fined)
    if cache != "current":
        shutil.rmtree("cache")
    if cache == "earlier":
        fined("export earlier.jsonl --known-at 90")
        GM("earlier")("restore earlier.jsonl")
        GM("earlier")("standings")
    forge(fined.location)
    for line in "standings", "standings --as-of 2026-03", "roll Nova 1 --on 2026-03-01":
        fined.run(line)
    # The genuine file takes the forged one's very path.
    Path(fined.location).write_bytes(genuine)
    assert figures(fined) == expected


def test_the_entry_that_is_not_filed_is_named(fined):
    the_fine_unfiled(fined.location)
    shutil.rmtree("cache")
    assert f"entry {FINE}: it is not filed" in fined.refused("standings")


def test_a_write_on_a_forged_file_is_refused_even_with_a_warm_cache(fined):
    the_fine_unfiled(fined.location)
    assert "damaged" in fined.refused("roll Nova 1 --on 2026-03-01")


def test_a_commit_leaves_snapshots_that_the_next_read_uses(fined, monkeypatch):
    fined.script("roll Nova 1 --on 2026-01-02\nroll Nova 2 --on 2026-05-02", "--reason late")
    monkeypatch.setattr("plotledger.ledger.read.history.History.month_rows", None)
    assert figures(fined)[0]["Nova"] == fined.standings("--as-of 2026-05")["Nova"]


@pytest.mark.parametrize("forge", FORGERIES)
@pytest.mark.parametrize("line", ["statement Nova", "standings --as-of 2026-03-20", "publish site"])
def test_a_genuine_files_snapshots_do_not_vouch_for_a_forged_ones_pages(fined, forge, line):
    fined("standings")
    forge(fined.location)
    assert "damaged" in fined.refused(line)
