from datetime import UTC, date, datetime

from plotledger.data.entries import Entry
from plotledger.data.events import Line, Payout
from plotledger.data.games.plot import MonthClosed, Rolled
from plotledger.projections.accounts import Difference, Posting, debts, differences, postings
from plotledger.projections.campaign import Account, Campaign, Character
from plotledger.projections.statements import statements


def entry(event, number=9):
    return Entry(number, number, date(2026, 1, 31), datetime.now(UTC), "gm", event)


def close(**lines):
    paid = tuple(Line(label, amount, label == "Ratings") for label, amount in lines.items())
    return entry(MonthClosed(payouts=(Payout(2, paid), Payout(3, paid[:1]))))


ROLL = entry(Rolled(2, natural=50, price=(Line("Fee", 10), Line("Roll", 1, True))), 10)


def test_each_line_moves_the_balance_and_only_a_marked_one_moves_net_worth():
    assert postings(ROLL) == [Posting(2, "Fee", -10, 0), Posting(2, "Roll", -1, -1)]


def test_differences_are_the_lines_that_changed_came_or_went():
    assert differences(close(Ratings=9, Dice=2, Award=1), close(Ratings=9, Dice=1, Curve=3)) == [
        Difference(2, "Dice", 2, 1),
        Difference(2, "Award", 1, 0),
        Difference(2, "Curve", 0, 3),
    ]


def test_only_a_balance_below_zero_is_a_debt():
    campaign = Campaign(
        characters={2: Character("A"), 3: Character("B")}, accounts={2: Account(0), 3: Account(-1)}
    )
    assert debts(campaign) == {"B": 1}


def test_a_statement_has_one_row_for_each_entry_with_running_totals():
    timeline = [close(Ratings=9, Award=4), ROLL]
    rows = statements(timeline)[2]
    assert [(row.change, row.balance, row.net_worth) for row in rows] == [(13, 13, 9), (-11, 2, 8)]
    assert list(statements(timeline, only=3)) == [3]
