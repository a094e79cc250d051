"""Ballots: which are allowed, and what they average to."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from plotledger.data.entries import Scores
from plotledger.data.games.plot import Quoted, Rated
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.refusals import (
    NoBallot,
    ProducerHasRated,
    ScoreOutOfRange,
    ScoresDoNotMatch,
    SessionElsewhere,
    TooManyPeers,
)
from plotledger.ledger.refusals import NotInSession
from plotledger.ledger.rules.context import DecisionContext
from plotledger.projections.games.plot.state import PlotCampaign, Rating


def rate(campaign: PlotCampaign, event: Rated, context: DecisionContext) -> Rated:
    session = campaign.sessions.get(event.session)
    if not session or session.on != context.entry.on:
        raise SessionElsewhere(event.session, context.entry.on)
    name = context.member(campaign, event.character).name
    rating = campaign.ratings[event.session].get(event.character)
    if not rating:
        raise NotInSession(name, event.session)
    if not (event.producer or event.peers):
        raise NoBallot()
    if event.producer and rating.producer_entry:
        raise ProducerHasRated(name, event.session, rating.producer_entry)
    if event.peers and rating.peer_count + event.peers > session.peers:
        raise TooManyPeers(
            name, event.session, session.entry, session.peers, rating.peer_count + event.peers
        )
    if ballots := context.entry.ballots:
        if (ballots.producer is not None, len(ballots.peers)) != (event.producer, event.peers):
            raise ScoresDoNotMatch()
        if ballots.producer:
            check_scores(ballots.producer, campaign.rule_table, producer=True, context=context)
        if ballots.peers:
            check_scores(
                sum(ballots.peers, ()), campaign.rule_table, producer=False, context=context
            )
    elif not (context.withheld and context.entry.digest):
        raise ScoresDoNotMatch()
    return event


def check_scores(
    scores: Sequence[int],
    rules: PlotRules,
    *,
    producer: bool,
    context: DecisionContext | None = None,
) -> None:
    low, high = rules.ratings.producer_range if producer else rules.ratings.peer_range
    if min(scores) < low or max(scores) > high:
        outside = next(score for score in scores if not low <= score <= high)
        raise ScoreOutOfRange(
            producer, low, high, None if context and not context.typed else outside
        )


def quote(campaign: PlotCampaign, event: Quoted, context: DecisionContext) -> Quoted:
    context.member(campaign, event.character)
    return event


def sorted_by_category(peers: Sequence[Scores]) -> tuple[Scores, ...]:
    """The same scores in other rows, so that no row is anybody's ballot."""
    return tuple(zip(*map(sorted, zip(*peers, strict=True)), strict=True))


def overruled(rating: Rating, rules: PlotRules) -> list[int]:
    """The Producer's scores, each raised to the lowest peer's if every peer is above it."""
    assert rating.producer
    if not rating.peers or (rating.peers_missing and rules.ratings.overrule == "all_peers"):
        return list(rating.producer)
    return list(map(max, rating.producer, map(min, zip(*rating.peers, strict=True)), strict=True))


def tenths(rating: Rating, rules: PlotRules) -> list[int]:
    """A session's average in each category, in tenths, rounded down."""
    own, cast = rules.ratings.own_score, len(rating.peers) + 2
    categories = zip(overruled(rating, rules), *rating.peers, strict=True)
    return [10 * (own + sum(scores)) // cast for scores in categories]


def _category_tenths(ratings: list[Rating], rules: PlotRules) -> Iterator[int]:
    return map(sum, zip(*(tenths(rating, rules) for rating in ratings), strict=True))


def category_means(ratings: list[Rating], rules: PlotRules) -> list[Fraction]:
    return [Fraction(each, 10 * len(ratings)) for each in _category_tenths(ratings, rules)]


def ratings_plot(ratings: list[Rating], rules: PlotRules) -> int:
    """The sum of the category means, rounded down."""
    return sum(_category_tenths(ratings, rules)) // (10 * len(ratings)) if ratings else 0


def producers_mean(ratings: list[Rating]) -> Fraction | None:
    given = [sum(rating.producer) for rating in ratings if rating.producer]
    return Fraction(sum(given), 3 * len(given)) if given else None


def peers_mean(ratings: list[Rating]) -> Fraction | None:
    rated = [rating.peers for rating in ratings if rating.peers]
    if not rated:
        return None
    # Over one denominator, since adding fractions is slow.
    size = lcm(*map(len, rated))
    total = sum(sum(map(sum, peers)) * (size // len(peers)) for peers in rated)
    return Fraction(total, 3 * size * len(rated))


def open_ballots(campaign: PlotCampaign) -> list[int]:
    """Once the Producer and some peer have rated everyone, the vote is over but for latecomers."""
    return [
        session
        for session, cast in campaign.ratings.items()
        if not all(
            each.producer_entry and (each.peer_count or not each.seats) for each in cast.values()
        )
    ]
