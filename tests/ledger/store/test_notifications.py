"""The notification log, and the eventsourcing application behind it."""

from datetime import date

import pytest

from plotledger.ledger import Damaged, Ledger
from plotledger.ledger.games.plot import commands as plot
from tests import tampering
from tests.running import GM


@pytest.fixture
def ledger(location):
    with Ledger(GM(location).sample().location) as ledger:
        yield ledger


def test_a_follower_pages_through_every_entry_once_and_then_gets_new_ones(ledger, location):
    seen = []
    while found := ledger.follow(after=len(seen), limit=7):
        seen += found
    assert [each.entry.number for each in seen] == list(range(1, 91))
    assert seen[-1].seal == ledger.read().seal
    with Ledger(location) as other:
        receipt = other.write(plot.roll("Nova", 5), on=date(2026, 1, 20), reason="late")
    new = ledger.follow(after=90)
    assert [each.entry.event for each in new] == [each.event for each in receipt.entries]
    assert new[-1].seal == receipt.seal


def test_a_follower_gets_no_scores(ledger):
    rated = [each for each in ledger.follow() if each.entry.digest]
    assert rated
    assert not any(each.entry.ballots or b"salt" in each.state for each in rated)


def test_the_log_answers_as_any_eventsourcing_log_does(ledger):
    with ledger.store.application() as application:
        log, recorder = application.notification_log, application.recorder
        section = log["1,10"]
        assert ([each.id for each in section.items], section.next_id) == ([*range(1, 11)], "11,20")
        assert [each.id for each in log.select(88, 5, stop=89)] == [88, 89]
        assert {each.topic for each in log.select(None, 90, topics=["2026-02"])} == {"2026-02"}
        assert recorder.max_notification_id() == 90
        events = application.events.get(ledger.store.campaign, gt=88)
        assert [each.originator_version for each in events] == [89, 90]


def test_campaigns_in_one_database_have_logs_of_their_own(postgres):
    GM(postgres).sample()
    with Ledger.create(f"{postgres}-other", "Other") as other:
        assert [each.entry.event.name for each in other.follow()] == ["Other"]


def test_a_follower_is_not_given_an_entry_that_was_changed(sample):
    tampering.edit(sample.location, 32, b'"natural":91', b'"natural":19')
    with Ledger(sample.location) as ledger, pytest.raises(Damaged) as damage:
        ledger.follow(after=30)
    assert damage.value.number == 32


@pytest.mark.parametrize("prefix", ["", "FILEAPPLICATION_", "DATABASEAPPLICATION_"])
def test_no_variable_sends_a_commit_elsewhere(ledger, location, monkeypatch, prefix):
    monkeypatch.setenv(f"{prefix}PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv(f"{prefix}SQLITE_DBNAME", ":memory:")
    monkeypatch.setenv(f"{prefix}POSTGRES_SCHEMA", "elsewhere")
    seal = GM(location).json("roll Nova 5")["seal"]
    assert ledger.read().seal == seal


def test_a_urls_own_settings_reach_the_connection_pool(postgres):
    with Ledger.create(f"{postgres}&application_name=ours", "Test") as ledger:
        assert ledger.store.query("SELECT current_setting('application_name')") == [("ours",)]
