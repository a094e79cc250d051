"""How fair each player's dice have been."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from plotledger.data.events import PlayerId
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.dice import BANDS, band, chance, edges, nearest_band
from plotledger.ledger.games.plot.reports.wording import decimal
from plotledger.ledger.read.players import Players
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import Band, ChartSource
from plotledger.ledger.text.names import find
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import counted
from plotledger.projections.games.plot.state import PlotCampaign, Tally

# The longest bar of a histogram.
BAR = 40
# The normal approximation says nothing useful about fewer rolls.
FEW_ROLLS = 5


def band_range(name: str, rules: PlotRules) -> str:
    low, poor, level, high = (f"{float(edge):g}" for edge in edges(rules))
    ranges = (
        f"below {low}",
        f"from {low} to below {poor}",
        f"from {poor} to {level}",
        f"above {level}, up to {high}",
        f"above {high}",
    )
    return dict(zip(BANDS, ranges, strict=True))[name]


class RollAverage(Struct, frozen=True):
    """One player's natural d100s."""

    player: str
    count: int
    sum: int
    mean: float
    # None until there are enough rolls for an adjustment.
    band: str | None
    rolls_needed: int
    # The closest other band, and how far up or down its edge is.
    next_band: str
    distance: float
    # How often fair dice stray this far.
    chance: float

    def row(self) -> tuple[object, ...]:
        band = self.band or f"needs {counted(self.rolls_needed, 'more roll')}"
        nearest = f"{self.next_band} ({self.distance:+.2f})" if self.band else ""
        return self.player, self.count, decimal(Fraction(self.sum, self.count)), band, nearest

    def in_words(self) -> str:
        odds = self.chance
        if self.count < FEW_ROLLS:
            return "rests on too few rolls to judge"
        if odds > 0.5:
            return "is ordinary: fair dice usually stray further from 50.5"
        verdict = "ordinary" if odds > 0.05 else "unusual" if odds > 0.001 else "very unusual"
        often = f"1 time in {float(f'{1 / odds:.2g}'):,.0f}" if odds > 1e-6 else "almost never"
        return f"is {verdict}: fair dice stray this far {often}"


class RollAverages(Report):
    players: list[RollAverage]

    def blocks(self) -> Iterator[Block]:
        if not self.players:
            yield "Nobody has rolled yet."
            return
        columns = "Player", ">Rolls", ">Mean", "Band", "Nearest other band"
        yield from (Table(columns, [each.row() for each in self.players]), "")
        yield from (f"{each.player}'s mean {each.in_words()}." for each in self.players)


class MonthOfRolls(Struct, frozen=True):
    """The means are rounded as they are shown."""

    month: str
    count: int
    mean: float
    cumulative_count: int
    cumulative_mean: float

    def row(self) -> tuple[object, ...]:
        mean, overall = (decimal(Fraction(str(each))) for each in (self.mean, self.cumulative_mean))
        return self.month, self.count, mean, self.cumulative_count, overall


class PlayerRolls(RollAverages):
    """One player's rolls in detail."""

    # Rolls of 1 to 10, 11 to 20 and so on.
    histogram: list[int]
    months: list[MonthOfRolls]

    def blocks(self) -> Iterator[Block]:
        tallest = max(1, *self.histogram)
        bars = [
            (f"{10 * index + 1}-{10 * index + 10}", count, "#" * round(BAR * count / tallest))
            for index, count in enumerate(self.histogram)
        ]
        yield from super().blocks()
        yield from ("", Heading("Faces"), Table((">Faces", ">Rolls", ""), bars))
        if prior := self.players[0].count - sum(self.histogram):
            yield f"The faces of {counted(prior, 'prior roll')} are not on record."
        columns = "Month", ">Rolls", ">Mean", ">Rolls so far", ">Mean so far"
        yield from (
            "",
            Heading("Month by month"),
            Table(columns, [each.row() for each in self.months]),
        )


def _average(player: str, tally: Tally, rules: PlotRules) -> RollAverage:
    needed = max(0, rules.dice.minimum_rolls - tally.count)
    own = None if needed else band(tally.mean, rules)
    neighbour, distance = nearest_band(tally.mean, rules)
    return RollAverage(
        player,
        tally.count,
        tally.sum,
        float(tally.mean),
        own,
        needed,
        neighbour,
        float(distance),
        chance(tally),
    )


def _by_month(view: View, player: PlayerId) -> Iterator[MonthOfRolls]:
    before = Tally()
    for month in view.months():
        now = view.through(month).state(PlotCampaign).dice.get(player, before)
        if now.count != before.count:
            own = Tally(now.count - before.count, now.sum - before.sum)
            yield MonthOfRolls(
                month, own.count, float(decimal(own.mean)), now.count, float(decimal(now.mean))
            )
        before = now


def _roller(view: View, name: str) -> PlayerId:
    """The player who had this name at the view's date, or else had it at any other time."""
    campaign = view.state(PlotCampaign)
    player = Players(campaign).called(name) or Players(view.history.latest).known_as(name)
    if player and player in campaign.dice:
        return player
    # The whole name of a player without rolls is not short for somebody else's.
    rollers = {campaign.player_names.now(each): each for each in campaign.dice}
    return rollers[find(name, rollers, "player with rolls", prefix=not player)]


def dice(view: View, player: str | None = None) -> RollAverages:
    """Each player's roll average, or one player's in detail."""
    campaign = view.state(PlotCampaign)
    tallies, rules, name = campaign.dice, campaign.rule_table, campaign.player_names.now
    if not player:
        ordered = sorted(tallies, key=name)
        return RollAverages([_average(name(each), tallies[each], rules) for each in ordered])
    tally = tallies[player := _roller(view, player)]
    return PlayerRolls(
        [_average(name(player), tally, rules)], tally.tens, list(_by_month(view, player))
    )


def _means(view: View) -> dict[PlayerId, str]:
    tallies = view.state(PlotCampaign).dice
    return {player: decimal(tally.mean) for player, tally in sorted(tallies.items())}


def _bands(view: View) -> list[Band]:
    limits = [1.0, *map(float, edges(view.state(PlotCampaign).rule_table)), 100.0]
    return [Band(name, *span) for name, span in zip(BANDS, pairwise(limits), strict=True)]


CHART = ChartSource(
    "Dice", "The mean of all the player's natural d100s so far.", _means, _bands, by_player=True
)
