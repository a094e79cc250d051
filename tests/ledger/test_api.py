import json
from datetime import UTC, date, datetime, timedelta

import pytest

from plotledger.ledger import Ledger, Refusal, commands, refusals
from plotledger.ledger.games.plops import commands as plops
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.games.plot.sheets import OpeningSheet

# Already the first of February in Tokyo.
EVENING = datetime(2026, 1, 31, 20, tzinfo=UTC)


@pytest.fixture
def clock():
    return [EVENING]


@pytest.fixture
def ledger(location, clock):
    with Ledger.create(
        location, "Test", timezone="Asia/Tokyo", author="bot", clock=lambda: clock[0]
    ) as ledger:
        ledger.write(plot.add_character(OpeningSheet("A", "P", balance=5)))
        yield ledger


def test_today_is_the_date_in_the_campaigns_zone(ledger):
    entry = ledger.write(plot.roll("A", 5)).entries[0]
    assert (entry.on, entry.recorded_at, entry.author) == (date(2026, 2, 1), EVENING, "bot")
    assert ledger.write(plot.close_month("2026-01")).seal
    with pytest.raises(Refusal, match="not over"):
        ledger.write(plot.close_month("2026-02"))
    with pytest.raises(Refusal, match="future"):
        ledger.write(plot.roll("A", 5), on=date(2026, 2, 2))


def test_the_recorded_time_never_goes_back(ledger, clock):
    clock[0] -= timedelta(days=3)
    assert ledger.write(plot.roll("A", 5)).entries[0].recorded_at == EVENING


def test_known_at_takes_a_time_a_day_or_any_entry_of_a_commit(ledger, clock):
    clock[0] += timedelta(days=1)
    ledger.write(plot.roll("A", 5, 6))
    clock[0] += timedelta(days=1)
    ledger.write(plot.roll("A", 7))
    local = datetime.fromisoformat("2026-02-02T05:00")
    moments = EVENING, date(2026, 2, 2), local, local - timedelta(seconds=1), 3, 5
    assert [ledger.read(known_at=moment).history.last for moment in moments] == [2, 4, 4, 2, 4, 5]
    assert ledger.read(known_at=3).as_of == date(2026, 2, 2)
    with pytest.raises(Refusal, match="Nothing was known"):
        ledger.read(known_at=date(2026, 1, 31))


def test_a_writer_who_loses_a_race_decides_again(ledger, location):
    rivals = [plot.buy_contact("A", "First")]

    def slow_die(_sides):
        while rivals:
            ledger.write(rivals.pop())
        return 50

    with (
        Ledger(location, clock=lambda: EVENING, dice=slow_die) as slow,
        pytest.raises(refusals.CannotAfford),
    ):
        slow.write(plot.roll("A", spend=1))
    assert ledger.read().campaign.sheets[2].contacts == ["First"]


def test_the_rules_can_be_read_by_name_and_by_key(ledger):
    ledger.write(commands.set_rule("stunt.fee", 8, "2026-01"))
    campaign = ledger.read().campaign
    assert campaign.rule_table.stunt.fee == json.loads(json.dumps(campaign.rules))["stunt.fee"] == 8


@pytest.mark.parametrize(
    "command",
    [
        plops.buy_prop("A", "Hat"),
        commands.grant("A", 1.5),
        commands.grant("A", 10**30),
        plot.award("A", "limerick"),
        plot.roll("A", "57"),
    ],
    ids=["another game's", "a fraction", "too large", "an unknown award", "text for a die"],
)
def test_what_could_not_be_read_back_is_never_written(ledger, command):
    with pytest.raises(Refusal):
        ledger.write(command, reason="test")
    assert ledger.book().last == 2


@pytest.mark.parametrize(
    ("typed", "hint"), [("new york", "America/New_York"), ("GMT+4", "Give one")]
)
def test_an_unknown_zone_gets_a_hint(typed, hint):
    with pytest.raises(Refusal, match=hint):
        Ledger.create("new.ledger", "Test", timezone=typed)
