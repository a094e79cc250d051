"""Exact chances for a pool. Every size here counts the Null Die."""

from fractions import Fraction
from math import comb

from plotledger.ledger.errors import BadValue
from plotledger.projections.games.excelsior import Luck

SIX, MISS = Fraction(1, 6), Fraction(5, 6)
LARGEST_POOL = 200
# The Null Die has no highest result; this far past the pool, chances are below one in a billion.
TAIL = 12


def levels(size: int) -> list[Fraction]:
    """The chance of exactly 0, 1, 2... levels."""
    if not 1 <= size <= LARGEST_POOL:
        raise BadValue(f"A pool has 1 to {LARGEST_POOL} dice, counting the Null Die, not {size}.")
    plain, chances = size - 1, [Fraction()]
    for level in range(size + TAIL):
        # Either the Null Die shows no 6 at all, or one 6 and then the rest of this level.
        sixes = comb(plain, level) * SIX**level * MISS ** (plain - level)
        chances.append(MISS * sixes + SIX * chances[-1])
    return chances[1:]


def fumble(size: int) -> Fraction:
    return MISS ** (size - 1) * SIX


def expected(luck: Luck) -> tuple[Fraction, Fraction]:
    """The levels and fumbles that a player's pools give on average."""
    pools = luck.pools.items()
    return (
        sum((count * ((size - 1) * SIX + SIX / MISS) for size, count in pools), Fraction()),
        sum((count * fumble(size) for size, count in pools), Fraction()),
    )
