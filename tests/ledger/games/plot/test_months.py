from datetime import date

import pytest
from msgspec.structs import astuple

from plotledger.ledger import BadValue
from plotledger.ledger.commands import add_session, set_rule
from plotledger.ledger.games.plot import refusals, reports
from plotledger.ledger.games.plot.commands import award, buy_contact, close_month
from plotledger.ledger.refusals import PayoutComesLater
from plotledger.ledger.reports import replay
from tests.ledger.games.plot.campaigns import (
    FEBRUARY,
    THREES,
    cast,
    paid_for,
    payouts,
    played,
    rate,
    session,
)

CLOSE = close_month("2026-01")


def missing(report):
    """The session, the character, whether the Producer's ballot is lacking, and how many peers'."""
    return list(map(astuple, report.missing))


@pytest.mark.parametrize(
    ("close", "kind", "fields"),
    [
        (close_month("2026-02"), refusals.EarlierMonthOpen, {"month": "2026-01"}),
        (close_month("2026-01", "B"), refusals.WinnerDidNotPlay, {"name": "B", "month": "2026-01"}),
        (close_month("2026-12"), refusals.MonthNotOver, {"month": "2026-12"}),
        (close_month("2199-01"), refusals.MonthNotOver, {"month": "2199-01"}),
        (close_month("January"), BadValue, {}),
    ],
)
def test_a_close_out_of_turn_is_refused(scenario, close, kind, fields):
    scenario().given(cast("AB"), played("A")).when(close).then_refused(kind, **fields)


def test_a_month_closes_once_and_closes_the_empty_months_before_it(scenario):
    game = scenario().given(close_month("2026-03"))
    for month in "2026-03", "2026-02":
        again = game.when(close_month(month), reason="again")
        again.then_refused(refusals.AlreadyClosed, month=month)
    assert reports.month(game.view(), "2026-01").closed
    assert reports.month(game.view()).month == "2026-03"


def test_a_correction_of_a_close_is_for_its_own_month(scenario):
    game = scenario().given(CLOSE)
    game.when(close_month("2026-02"), replaces=2, reason="typo").then_refused(
        refusals.ClosesAnotherMonth, entry=2, closes="2026-01", typed="2026-02"
    )


def test_the_close_says_which_ballots_were_missing(scenario):
    game = scenario().given(cast("AB"), session(guests=4, A=[THREES, THREES]), played("B"))
    game.given(add_session("A", "B"), on=FEBRUARY)
    for dry_run in True, False:
        findings = game.when(CLOSE, dry_run=dry_run).receipt.findings
        [left_out] = (each for each in findings if hasattr(each, "missing"))
        assert missing(left_out) == [(1, "A", False, 3)]
    assert missing(reports.month(game.view(), "2026-01")) == [(1, "A", False, 3)]


def test_the_preview_lists_what_is_missing_and_leaves_out_what_it_must(scenario):
    game = scenario().given(cast("ABC"), session(A=[(4, 4, 4)]), award("C", "dialog"))
    game.given(add_session("A", "B"), rate("A", None, (1, 1, 1)), rate("B", THREES))
    month = reports.month(game.view())
    assert (month.month, month.closed, month.quoted_but_absent) == ("2026-01", False, ["C"])
    assert missing(month) == [(2, "A", True, 0), (2, "B", False, 1)]
    assert payouts(game, "lines")["A"] == {"Ratings": 13, "Bell Curve": 0, "Producer's Choice": 1}
    game.when(CLOSE).then_refused(refusals.ProducerMissing, month="2026-01", ratings=[("A", 2)])


def test_a_payout_can_be_spent_from_the_first_of_the_next_month(scenario):
    game, contact = scenario().given(cast("A"), played("A"), CLOSE), buy_contact("A", "X")
    game.when(contact, on=date(2026, 1, 31), reason="late").then_refused(
        PayoutComesLater, shortfall=5
    )
    game.when(contact, on=FEBRUARY).then(cost=5)


def test_a_past_month_keeps_the_rules_that_it_had(scenario):
    month = played("A"), award("A", "dialog")
    game = scenario().given(cast("A"), *month, CLOSE).given(*month, on=FEBRUARY)
    before = payouts(game, "lines")
    game.given(set_rule("awards.dialog", 9, "2026-02"))
    assert payouts(game, "lines") == before
    assert paid_for(game, "Quotable Dialog", "2026-02") == {"A": 9}
    assert replay(game.view(), "2026-01").ok
