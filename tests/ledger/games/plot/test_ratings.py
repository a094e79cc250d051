import pytest

from plotledger.ledger import BadValue
from plotledger.ledger.commands import add_session, void
from plotledger.ledger.games.plot import commands, refusals, reports
from plotledger.ledger.games.plot.commands import close_month
from plotledger.ledger.refusals import NoSession, NotInSession, UnknownSession, WouldStrand
from tests.ledger.games.plot.campaigns import (
    THREES,
    cast,
    character,
    payouts,
    played,
    rate,
    session,
)
from tests.scenario import DAY

FIVES = (5, 5, 5)
ONE_VOTER = session(guests=4, A=[(2, 2, 2), FIVES])
CLOSE = close_month("2026-01")


@pytest.mark.parametrize(
    ("ballots", "averages"),
    [
        ([(2, 3, 4)], [3.5, 4.0, 4.5]),
        ([THREES, (2, 3, 4), FIVES], [3.7, 4.0, 4.5]),
        ([THREES, (2, 3, 4)], [3.3, 3.6, 4.0]),
        ([(2, 2, 4), (3, 2, 5), (4, 5, 5)], [3.7, 3.5, 5.0]),
    ],
    ids=[
        "no peers, no overrule",
        "only higher peers overrule",
        "a ballot is missing",
        "to the lowest peer, even 5",
    ],
)
def test_an_average_counts_the_overrule_and_rounds_down_to_a_tenth(scenario, ballots, averages):
    game = scenario().given(cast("ABC"), add_session("A", "B", "C"), rate("A", *ballots))
    assert reports.month(game.view(), ballots=True).ballots[0].averages == averages


@pytest.mark.parametrize(("rules", "paid"), [({}, 12), ({"ratings.overrule": "voters"}, 15)])
def test_one_voter_of_four_overrules_only_under_a_house_rule(scenario, rules, paid):
    game = scenario(rules=rules).given(cast("A"), ONE_VOTER, CLOSE)
    assert payouts(game, "ratings") == {"A": paid}


def test_the_last_late_ballot_completes_an_overrule(scenario):
    game = scenario().given(cast("A"), ONE_VOTER, CLOSE)
    assert payouts(game.given(rate("A", None, FIVES, FIVES)), "ratings") == {"A": 13}
    assert payouts(game.given(rate("A", None, FIVES)), "ratings") == {"A": 15}


def test_the_category_means_are_added_exactly(scenario):
    # 2.4 + 2.8 + 2.8, which floats would floor to 7.
    rated = session(guests=3, A=[(4, 4, 4), (1, 1, 1), (1, 1, 1), (1, 3, 3)])
    assert payouts(scenario().given(cast("A"), rated, CLOSE), "ratings") == {"A": 8}


def test_ratings_plot_is_the_sum_of_the_means_over_sessions_rounded_down(scenario):
    game = scenario().given(cast("A"), session(A=[(4, 4, 4)]), session(A=[(2, 2, 3)]), CLOSE)
    assert payouts(game, "ratings") == {"A": 12}


@pytest.mark.parametrize(
    ("producer", "low", "high", "score"),
    [(False, 1, 5, 6), (False, 1, 5, 0), (True, 2, 4, 5), (True, 2, 4, 1)],
)
def test_a_score_outside_its_range_is_refused(scenario, producer, low, high, score):
    ballot = (3, score, 3)
    game = scenario().given(cast("AB"), add_session("A", "B"))
    game.when(rate("A", ballot) if producer else rate("A", None, ballot)).then_refused(
        refusals.ScoreOutOfRange, producer=producer, low=low, high=high, score=score
    )


@pytest.mark.parametrize(
    ("rating", "kind", "fields"),
    [
        (rate("A", THREES), refusals.ProducerHasRated, {"name": "A", "session": 1, "entry": 7}),
        (rate("A", None, THREES, THREES), refusals.TooManyPeers, {"seats": 1, "ballots": 2}),
        (commands.rate("D", 1, peers=[THREES]), NotInSession, {"name": "D", "session": 1}),
        (rate("D", None, THREES), NoSession, {"character": "D"}),
        (commands.rate("A", 2, peers=[THREES]), UnknownSession, {"session": 2}),
        (rate("A", None, (3, 3)), BadValue, {}),
        (commands.rate("A"), refusals.NoBallot, {}),
    ],
)
def test_a_ballot_outside_the_rules_is_refused(scenario, rating, kind, fields):
    game = scenario().given(cast("ABD"), character("C", player="pb"))
    game.given(add_session("A", "B", "C"), rate("A", THREES))
    game.when(rating).then_refused(kind, **fields)


def test_peer_ballots_add_up_to_the_other_players_and_the_guests(scenario):
    peer = rate("A", None, THREES)
    game = scenario().given(cast("AB"), add_session("A", "B", guests=1), peer, peer)
    game.when(peer).then_refused(
        refusals.TooManyPeers, name="A", session=1, entry=4, seats=2, ballots=3
    )


def test_a_rating_cannot_outlive_its_session(scenario):
    game = scenario().given(cast("A"), played("A"))
    [stranded] = game.when(void(3), reason="never played").then_refused(WouldStrand).entries
    assert (stranded.number, type(stranded.refusal)) == (4, refusals.SessionElsewhere)
    assert (stranded.refusal.session, stranded.refusal.on) == (1, DAY)
