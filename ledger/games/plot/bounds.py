"""What can be said of ballots without their scores, which is all that a players' copy can check."""

from fractions import Fraction

from msgspec.structs import replace

from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.ratings import ratings_plot
from plotledger.projections.games.plot.state import Rating

# The most that rounding takes off ratings Plot: a tenth in each category, and then a whole.
ROUNDING = Fraction(13, 10)


def possible_plot(ratings: list[Rating], rules: PlotRules) -> range:
    """The ratings Plot that these ballots can come to, whatever their scores."""

    def all_at(producer: int, peer: int) -> int:
        filled = [
            replace(each, producer=(producer,) * 3, peers=[(peer,) * 3] * each.peer_count)
            for each in ratings
        ]
        return ratings_plot(filled, rules)

    lowest, highest = map(
        all_at, rules.ratings.producer_range, rules.ratings.peer_range, strict=True
    )
    return range(lowest, highest + 1)


def possible_mean(
    ratings: list[Rating], paid: int, rules: PlotRules, *, producer: bool
) -> tuple[Fraction, Fraction]:
    """Bounds on the Producer's mean score, or the peers', given the ratings Plot that was paid."""
    own = rules.ratings.own_score
    (producer_low, producer_high), (peer_low, peer_high) = ranges = (
        rules.ratings.producer_range,
        rules.ratings.peer_range,
    )
    low, high = ranges[0 if producer else 1]
    # Summed over the sessions: the Plot with every score at its lowest, and at its highest.
    least = most = Fraction()
    # For each session that counts, the Plot that one point up adds, and one down takes, at least.
    up, down = [], []
    for peers in (rating.peer_count for rating in ratings):
        share = Fraction(3, peers + 2)
        overruled_to = max(producer_high, peer_high) if peers else producer_high
        least += share * (own + producer_low + peers * peer_low)
        most += share * (own + overruled_to + peers * peer_high)
        if producer or peers:
            up.append(share if producer else share * peers)
            # An overruled Producer's score can fall without moving the average.
            down.append(Fraction() if producer and peers else up[-1])

    def reach(prices: list[Fraction], plot: Fraction) -> Fraction:
        """How far this much Plot can move the mean, spent on the cheapest sessions first."""
        points, span = Fraction(), Fraction(high - low)
        for price in sorted(prices):
            bought = min(span, plot / price) if price else span
            points, plot = points + bought, plot - bought * price
        return points / len(prices)

    count = len(ratings)
    return high - reach(down, most - count * paid), low + reach(
        up, count * (paid + ROUNDING) - least
    )
