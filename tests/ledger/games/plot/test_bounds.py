import random

from plotledger.data.rules.plot import PlotRules, RatingsSettings
from plotledger.ledger.games.plot import bounds, ratings
from plotledger.projections.games.plot.state import Rating


def test_no_honest_ballots_fall_outside_the_bounds():
    rng = random.Random(1)

    def ballot(low, high):
        # Extreme ballots are the ones that test a bound.
        return rng.choice([(low,) * 3, (high,) * 3, tuple(rng.randint(low, high) for _ in "abc")])

    for _ in range(2000):
        settings = RatingsSettings(
            producer_range=rng.choice([(2, 4), (0, 9)]),
            peer_range=rng.choice([(1, 5), (3, 3)]),
            overrule=rng.choice(["all_peers", "voters"]),
        )
        rules = PlotRules(ratings=settings)
        played = []
        for count in rng.choices(range(5), k=rng.randint(1, 3)):
            peers = [ballot(*settings.peer_range) for _ in range(count)]
            producer = ballot(*settings.producer_range)
            played.append(Rating(rng.randint(count, 4), [], 1, count, producer, peers))
        paid = ratings.ratings_plot(played, rules)
        assert paid in bounds.possible_plot(played, rules)
        for producer, mean_of in (True, ratings.producers_mean), (False, ratings.peers_mean):
            if (mean := mean_of(played)) is not None:
                least, most = bounds.possible_mean(played, paid, rules, producer=producer)
                assert least <= mean <= most
