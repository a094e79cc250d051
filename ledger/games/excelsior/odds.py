"""A pool's exact chances, and their report. Every size here counts the Null Die."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb, fsum

from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.excelsior.rolls import colour_of
from plotledger.ledger.read.view import View
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import counted
from plotledger.projections.games.excelsior import ExcelsiorCampaign

SIX, MISS = Fraction(1, 6), Fraction(5, 6)
LARGEST_POOL = 200
# The Null Die has no highest result; this far past the pool, chances are below one in a billion.
TAIL = 12
# Levels that are less likely than this would be shown as 0.00%.
LEAST_SHOWN = 0.00005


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


class Odds(Report):
    # The pool, counting the Null Die.
    dice: int
    # For 0, 1, 2 and more levels: the chance of exactly that many, and the result that it is.
    levels: list[float]
    results: list[str]
    fumble: float

    def blocks(self) -> Iterator[Block]:
        rows = [
            (level, f"{chance:.2%}", f"{1 - fsum(self.levels[:level]):.2%}", self.results[level])
            for level, chance in enumerate(self.levels)
            if chance >= LEAST_SHOWN
        ]
        yield Heading(
            f"{counted(self.dice, 'die', 'dice')}: a rating of {self.dice - 1} and the Null Die"
        )
        yield Table((">Levels", ">Exactly", ">At least", "Result"), rows)
        yield f"Fumble: {self.fumble:.2%}"


def odds(dice: int, view: View | None = None) -> Odds:
    """The chances for a pool, with the colours of a campaign's rules or else of the game's own."""
    table = view.state(ExcelsiorCampaign).rule_table if view else ExcelsiorRules()
    chances = list(map(float, levels(dice)))
    colours = (colour_of(level, table) for level in range(len(chances)))
    results = [f"{colour} +{shift}" if shift else colour for colour, shift in colours]
    return Odds(dice, chances, results, float(fumble(dice)))
