"""The four dice adjustments, and how unusual a mean is."""

from fractions import Fraction
from functools import cache
from math import erfc, sqrt

from plotledger.data.events import Line
from plotledger.data.rules.plot import PlotRules
from plotledger.projections.games.plot.state import Tally

VINDICTIVE, POOR, MEAN, MAGIC = (
    "Vindictive Polyhedrons",
    "Rolling Poorly",
    "Mean Value",
    "Magic Dice",
)
NO_BAND = "No adjustment"
# From the lowest mean to the highest.
BANDS = (VINDICTIVE, POOR, MEAN, NO_BAND, MAGIC)
FAIR_MEAN = 50.5
FAIR_VARIANCE = (100**2 - 1) / 12


@cache
def _exact(number: float) -> Fraction:
    # Through text, so that 52.1 means exactly that.
    return Fraction(str(number))


def edges(rules: PlotRules) -> list[Fraction]:
    dice = rules.dice
    return list(
        map(_exact, (dice.vindictive_below, dice.poor_below, dice.mean_up_to, dice.magic_above))
    )


def band(mean: Fraction, rules: PlotRules) -> str:
    vindictive, poor, level, magic = edges(rules)
    if mean < vindictive:
        return VINDICTIVE
    if mean < poor:
        return POOR
    if mean <= level:
        return MEAN
    return MAGIC if mean > magic else NO_BAND


def adjustment(tally: Tally, rules: PlotRules) -> list[Line]:
    if tally.count < rules.dice.minimum_rolls:
        return []
    names = [band(tally.mean, rules)]
    if names == [VINDICTIVE] and rules.dice.vindictive_stacks:
        names.append(POOR)
    dice = rules.dice
    plot = {VINDICTIVE: dice.vindictive, POOR: dice.poor, MEAN: dice.mean, MAGIC: dice.magic}
    return [Line(name, plot[name], net_worth=True) for name in names if name in plot]


def nearest_band(mean: Fraction, rules: PlotRules) -> tuple[str, Fraction]:
    """The closest other band, and how far up or down its edge is."""
    names, limits = list(BANDS), edges(rules)
    index = names.index(band(mean, rules))
    below = [(names[index - 1], limits[index - 1] - mean)] if index else []
    above = [(names[index + 1], limits[index] - mean)] if index < len(limits) else []
    return min(below + above, key=lambda neighbour: abs(neighbour[1]))


def chance(tally: Tally) -> float:
    """How often fair dice stray this far from 50.5, either way, by the normal approximation."""
    stray = max(0.0, abs(tally.sum - FAIR_MEAN * tally.count) - 0.5)
    return erfc(stray / sqrt(2 * FAIR_VARIANCE * tally.count))
