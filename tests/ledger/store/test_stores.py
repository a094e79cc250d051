"""What both stores must do."""

from datetime import UTC, date, datetime

import pytest

from plotledger.data.entries import Entry
from plotledger.data.events import Voided
from plotledger.ledger import ChainedEntry, Refusal
from plotledger.ledger.store import Conflict, create_store, open_store
from tests.running import GM

ROWS = [(1, "2026-02", b"one"), (2, "2026-01", b"two"), (3, "2026-02", b"three")]


@pytest.fixture
def store(location):
    create_store(location, ROWS)
    store = open_store(location)
    yield store
    store.close()


def chained(store, number):
    entry = Entry(number, number, date(2026, 3, 1), datetime.now(UTC), "gm", Voided())
    return ChainedEntry(store.campaign, entry, b"new")


def test_rows_are_found_by_month_and_by_number(store):
    found = (store.last(), store.months(3), store.months(1))
    assert found == (3, {"2026-01": 2, "2026-02": 3}, {"2026-02": 1})
    assert store.month("2026-02", 3) == [(1, b"one"), (3, b"three")]
    assert store.span(2, 3) == [(2, b"two"), (3, b"three")]


@pytest.mark.parametrize("numbers", [[3], [5], [4, 6], [4, 4], [0]])
def test_only_the_next_numbers_can_be_appended_and_a_commit_is_whole(store, numbers):
    with pytest.raises(Conflict):
        store.append([chained(store, number) for number in numbers])
    assert store.last() == 3


@pytest.mark.parametrize("statement", ["UPDATE {} SET topic = 'x'", "DELETE FROM {}"])
def test_no_row_can_be_changed(store, statement):
    with pytest.raises(Refusal, match="never"):
        store.query(statement.format(store.table))


def test_a_ledger_is_never_created_over_another_or_by_a_typo(location):
    assert "plotledger init" in GM(location).refused("standings")
    assert "already" in GM(location).start().refused("init Again --timezone UTC")


def test_a_campaign_moves_either_way_with_its_seal(sample, location):
    moved = GM("moved.ledger" if location == sample.location else location)
    moved("restore -", sample("export -"))
    seal = moved.json("roll Nova 19 --replaces 32 --reason typo")["seal"]
    back = GM("back.ledger")
    back("restore -", moved("export -"))
    assert back.json("verify")["seal"] == seal
    assert back.standings() == moved.standings() != sample.standings()
    assert moved.json("log") == back.json("log")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: lines[:-1], "does not end at its seal"),
        (lambda lines: [*lines[:-1], lines[-1][:50]], "entry 90"),
        (lambda lines: lines[:40] + lines[41:], "entry 40"),
        (
            lambda lines: [line.replace('"natural":91', '"natural":19') for line in lines],
            "entry 32",
        ),
        (lambda lines: lines[:1], "no entries"),
        (lambda lines: lines[1:], "not a JSON Lines export"),
        (lambda lines: [lines[0].replace('"format":2', '"format":3'), *lines[1:]], "newer format"),
    ],
)
def test_a_damaged_export_restores_nothing(location, damage, cause):
    lines = GM("source.ledger").sample()("export -").splitlines()
    assert cause in GM(location).refused("restore -", "\n".join(damage(lines)))
    assert "plotledger init" in GM(location).refused("standings")
