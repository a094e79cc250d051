"""Clocks that are wrong, and zones that are corrected."""

import zoneinfo
from datetime import UTC, date, datetime, timedelta

import pytest

from plotledger.ledger import Ledger, Refusal, commands, verify
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.games.plot.sheets import OpeningSheet
from plotledger.ledger.text import dates
from tests import tampering
from tests.running import GM


class Table:
    """A ledger whose clock the test sets."""

    def __init__(self, opened="2026-03-01"):
        self.ledger = Ledger.create("campaign.ledger", "Test", clock=lambda: self.at(opened).now)
        self.ledger.close()
        self.ledger = Ledger("campaign.ledger", clock=lambda: self.now)
        self.ledger.write(plot.add_character(OpeningSheet("A", "P")))

    def at(self, time):
        self.now = datetime.fromisoformat(time).replace(tzinfo=UTC)
        return self

    def grant(self, **details):
        return self.ledger.write(commands.grant("A", 1), reason="r", **details).entries[0]

    def known(self, *days):
        return [self.ledger.read(known_at=date.fromisoformat(day)).history.last for day in days]

    def verifies(self):
        return verify(self.ledger.book(cache=False)).ok


@pytest.mark.parametrize("wrong", ["2037-03-02", "2027-03-02", "2026-03-30"])
def test_a_clock_that_was_ahead_leaves_today_alone(wrong):
    table = Table()
    table.at(wrong).grant()
    assert table.at("2026-03-05").ledger.read().as_of == date(2026, 3, 5)
    assert table.grant().on == date(2026, 3, 5)
    with pytest.raises(Refusal, match="not over"):
        table.ledger.write(plot.close_month("2026-03"))
    table.grant(replaces=3, on=date(2026, 3, 2))
    assert table.ledger.read().campaign.accounts[2].balance == 2
    assert table.verifies()


def test_times_are_right_again_once_a_clock_that_was_far_ahead_is():
    table = Table()
    for year, month in (2037, 3), (2040, 4):
        table.at(f"{year}-01-01").grant()
        assert table.at(f"2026-0{month}-05").grant().recorded_at == table.now
        table.at(f"2026-0{month}-08").grant()
    assert table.known("2026-03-04", "2026-03-05", "2026-04-04", "2026-04-05") == [2, 4, 5, 7]
    assert table.verifies()


def test_the_gm_says_when_a_clock_was_only_a_little_ahead():
    table = Table()
    table.at("2026-12-02").grant()
    table.at("2026-04-05").grant()
    assert table.known("2026-04-05", "2026-12-10") == [2, 3]
    table.ledger.write(commands.reset_clock(), reason="It was months ahead")
    assert table.at("2026-04-08").grant().recorded_at == table.now
    assert table.known("2026-04-04", "2026-04-05", "2026-04-08") == [2, 5, 6]
    assert table.verifies()


def test_a_ledger_that_was_opened_under_a_wrong_clock_is_cured_too():
    table = Table("2037-01-01")
    assert table.at("2026-03-05").grant().recorded_at == table.now
    assert table.known("2026-03-05") == [3]


def test_a_month_that_a_wrong_clock_closed_can_be_opened_again():
    table = Table()
    table.at("2037-01-05").ledger.write(plot.close_month("2036-12"))
    table.at("2026-03-05").ledger.write(commands.void(3), reason="wrong clock")
    assert table.ledger.write(plot.roll("A", 5)).seal
    assert table.verifies()


@pytest.mark.parametrize("slow", ["2026-03-09", "2026-03-02", "2026-01-01", "1970-01-01"])
def test_a_write_under_a_slow_clock_changes_no_earlier_answer(slow):
    table = Table()
    table.at("2026-03-10").grant()
    days = "2026-03-01", "2026-03-05", "2026-03-10", "2026-03-15"
    assert table.known(*days) == [2, 2, 3, 3]
    assert table.at(slow).grant().on.year == 2026
    table.grant()
    assert table.known(*days) == [2, 2, 3, 3]
    table.at("2026-03-20").grant()
    assert table.known(*days, "2026-03-20") == [2, 2, 3, 3, 6]
    assert table.verifies()


def test_clocks_a_minute_apart_are_not_wrong():
    table = Table("2026-03-01T00:00:30")
    entry = table.at("2026-02-28T23:59:30").grant()
    assert (entry.on, entry.clock_behind) == (date(2026, 3, 1), False)
    assert table.known("2026-03-01") == [3]


def test_the_receipt_says_when_the_clocks_disagree():
    table, gm = Table(), GM("campaign.ledger")
    table.at("2137-01-01").grant()
    assert "a clock that was ahead" in gm("roll A 5")
    assert "dated after today" in gm("void 3 --reason 'wrong clock'")
    assert gm("roll A 6").count("\n") == 1
    assert "nothing is wrong" in gm.refused("reset-clock --reason r")
    table.now = datetime.now(UTC) + timedelta(days=2)
    table.grant()
    assert "reset-clock" in gm("roll A 7")
    gm("reset-clock --reason 'two days ahead'")
    assert "clock" not in gm("roll A 8")


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
def test_a_corrected_zone_moves_only_the_days_that_end_after_it(zone):
    table = Table()
    for time in "2026-03-02T03:00", "2026-03-02T20:00", "2026-03-04T03:00":
        table.at(time).grant()
    days = "2026-03-01", "2026-03-02", "2026-03-03"
    assert table.known(*days) == [2, 4, 4]
    rezone = commands.rename_campaign("Test", zone)
    table.at("2026-03-04T04:00").ledger.write(rezone, reason="wrong zone")
    assert table.known(*days) == [2, 4, 4]
    table.at("2026-03-10T03:00").grant()
    assert table.known("2026-03-09") == [6 if zone == "Asia/Tokyo" else 7]


def test_only_a_marked_entry_may_go_back_in_time(sample):
    tampering.edit(sample.location, 90, b'"recorded_at":"2', b'"clock_reset":7,"recorded_at":"1')
    tampering.rehash(sample.location)
    assert "out of order" in sample.run("verify").stdout


@pytest.mark.parametrize("zone", ["localtime", "posixrules", "posix/Europe/Lisbon", "right/UTC"])
def test_a_zone_that_only_some_machines_know_is_refused(blank, zone):
    assert "no time zone called" in blank.refused(f"init Test --timezone {zone}")


@pytest.mark.parametrize("zone", ["localtime", "posixrules", "right/UTC", "europe/lisbon"])
def test_a_ledger_that_has_such_a_zone_opens_anywhere_and_can_be_corrected(gm, zone, monkeypatch):
    def only_what_tzdata_has(name):
        if name == zone:
            raise zoneinfo.ZoneInfoNotFoundError(name)
        return zoneinfo.ZoneInfo(name)

    monkeypatch.setattr(dates, "ZoneInfo", only_what_tzdata_has)
    tampering.edit(gm.location, 1, b'"UTC"', f'"{zone}"'.encode())
    tampering.rehash(gm.location)
    assert gm.standings() == {}
    assert "Asia/Tokyo" in gm("init Test --timezone Asia/Tokyo --replaces 1 --reason portable")
