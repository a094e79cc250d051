"""Ballots: which are allowed, and what they average to."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from plotledger.data.games.plot import Quoted, Rated
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.words import counted
from plotledger.projections.campaign import Rules
from plotledger.projections.games.plot.state import PlotCampaign, Rating


def rate(campaign: PlotCampaign, event: Rated, moment: Moment) -> Rated:
    session = campaign.sessions.get(event.session)
    if not session or session.on != moment.entry.on:
        raise Refusal(f"There is no session {event.session} on {moment.entry.on}.")
    name = moment.member(campaign, event.character).name
    rating = campaign.ratings[event.session].get(event.character)
    if not rating:
        raise Refusal(f"{name} did not play in session {event.session}. Check --session.")
    if not (event.producer or event.peers):
        raise Refusal("The rating has no ballot.")
    if event.producer and rating.producer_entry:
        raise Refusal(
            f"{name} already has the Producer's ballot for session {event.session}. "
            f"To change it, add --replaces {rating.producer_entry} --keep --reason TEXT."
        )
    if event.peers and rating.peer_count + event.peers > session.peers:
        raise Refusal(
            f"Session {event.session} has {counted(session.peers, 'peer')} to rate {name}, but "
            f"this makes {counted(rating.peer_count + event.peers, 'peer ballot')}. "
            f"If a guest voted, replace entry {session.entry} with `session add --guests N`."
        )
    if ballots := moment.entry.ballots:
        if (ballots.producer is not None, len(ballots.peers)) != (event.producer, event.peers):
            raise Refusal("The scores are not those of the ballots counted.")
        if ballots.producer:
            check_scores(ballots.producer, campaign.rules, producer=True, moment=moment)
        if ballots.peers:
            check_scores(sum(ballots.peers, ()), campaign.rules, producer=False, moment=moment)
    elif not (moment.withheld and moment.entry.digest):
        raise Refusal("The rating has no scores.")
    return event


def check_scores(
    scores: Sequence[int], rules: Rules, *, producer: bool, moment: Moment | None = None
) -> None:
    low, high = rules["ratings.producer_range" if producer else "ratings.peer_range"]
    if min(scores) < low or max(scores) > high:
        # A stored score stays private, even in a refusal.
        outside = next(score for score in scores if not low <= score <= high)
        wrong = "what is stored" if moment and not moment.typed else outside
        who = "The Producer" if producer else "A peer"
        raise Refusal(f"{who} scores from {low} to {high}, not {wrong}. Check the ballot.")


def quote(campaign: PlotCampaign, event: Quoted, moment: Moment) -> Quoted:
    moment.member(campaign, event.character)
    return event


def overruled(rating: Rating, rules: Rules) -> list[int]:
    """The Producer's scores, each raised to the lowest peer's if every peer is above it."""
    assert rating.producer
    if not rating.peers or (rating.peers_missing and rules["ratings.overrule"] == "all_peers"):
        return list(rating.producer)
    return list(map(max, rating.producer, map(min, zip(*rating.peers, strict=True))))


def tenths(rating: Rating, rules: Rules) -> list[int]:
    """A session's average in each category, in tenths, rounded down."""
    own, cast = rules["ratings.own_score"], len(rating.peers) + 2
    categories = zip(overruled(rating, rules), *rating.peers, strict=True)
    return [10 * (own + sum(scores)) // cast for scores in categories]


def _category_tenths(ratings: list[Rating], rules: Rules) -> Iterator[int]:
    return map(sum, zip(*(tenths(rating, rules) for rating in ratings), strict=True))


def category_means(ratings: list[Rating], rules: Rules) -> list[Fraction]:
    return [Fraction(each, 10 * len(ratings)) for each in _category_tenths(ratings, rules)]


def ratings_plot(ratings: list[Rating], rules: Rules) -> int:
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
