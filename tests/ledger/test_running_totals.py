import random
from itertools import accumulate

from plotledger.ledger.write.running_totals import RunningTotals


def test_the_lowest_running_total_follows_every_change():
    rng = random.Random(1)
    for size in 1, 2, 7, 8, 33:
        amounts = [rng.randint(-9, 9) for _ in range(size)]
        steps = RunningTotals(amounts)
        for _ in range(50):
            index, amount, start = rng.randrange(size), rng.randint(-9, 9), rng.randrange(size)
            amounts[index] += amount
            steps.add(index, amount)
            assert steps.lowest_from(start) == min(list(accumulate(amounts))[start:])
