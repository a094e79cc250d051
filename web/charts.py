"""The coordinates of a chart, which the templates draw."""

from bisect import bisect_left
from math import ceil, floor, log10
from typing import NamedTuple

from plotledger.ledger.reports import Chart

MOST_MONTHS_NAMED, MOST_STEPS = 4, 5
# A figure that is no further than this below the rest is never left off the scale.
NEAR = 20


def _ticks(low: float, high: float) -> range:
    """Round numbers from `low` or below it to `high` or above it."""
    least = max(1, (high - low) / MOST_STEPS)
    power = 10 ** floor(log10(least))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= least)
    last = ceil(high / step) * step
    return range(min(floor(low / step) * step, last - step), last + 1, step)


class Point(NamedTuple):
    month: str
    figure: int | str
    x: float
    y: float


class Drawing:
    """One character's or player's line, over shading that spans all the others."""

    width, height = 320, 200
    # The edges of the plot, and how far inside them the first and the last month lie.
    left, right, top, bottom, inset = 36, 318, 20, 172, 22
    shades_others = True

    def __init__(self, chart: Chart, name: str) -> None:
        self._months, own = chart.months, chart.series[name]
        is_shaded = self.shades_others and not chart.bands
        rest = [line for other, line in chart.series.items() if is_shaded and other != name]
        # By month, the lowest and the highest of the others.
        self.others = {
            month: (min(figures), max(figures))
            for month, *column in zip(chart.months, *rest, strict=True)
            if (figures := [int(each) for each in column if each is not None])
        }
        self.ticks = _ticks(*self._scale(chart, [float(each) for each in own if each is not None]))
        self.points = [
            Point(month, figure, self.x(month), self.y(float(figure)))
            for month, figure in zip(chart.months, own, strict=True)
            if figure is not None
        ]
        # The pen is lifted over months that have no figure.
        gaps = {
            m for m, before in zip(chart.months, [None, *own[:-1]], strict=True) if before is None
        }
        self.line = "".join(f"{'LM'[p.month in gaps]}{p.x} {p.y}" for p in self.points)

    def _scale(self, chart: Chart, own: list[float]) -> tuple[float, float]:
        values = own + [high for _, high in self.others.values()]
        # A newcomer far below would flatten the line, so there the shading runs off the bottom.
        lowest = min(values) - (max(values) - min(values)) - NEAR
        values += [low for low, _ in self.others.values() if low >= lowest]
        # The middle band is always in sight, to judge the line by.
        if chart.bands:
            middle = chart.bands[len(chart.bands) // 2]
            values += middle.low, middle.high
        return min(values), max(values)

    def x(self, month: str) -> float:
        steps, room = len(self._months) - 1, self.right - self.left - 2 * self.inset
        share = bisect_left(self._months, month) / steps if steps else 0.5
        return round(self.left + self.inset + room * share, 1)

    def y(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        share = (min(max(value, low), high) - low) / (high - low)
        return round(self.bottom - (self.bottom - self.top) * share, 1)

    @property
    def shading(self) -> str:
        lows = [(month, low) for month, (low, _) in self.others.items()]
        highs = [(month, high) for month, (_, high) in reversed(self.others.items())]
        return f"M{'L'.join(f'{self.x(month)} {self.y(each)}' for month, each in lows + highs)}Z"

    def _spaced[T](self, by_month: list[T]) -> list[T]:
        """As many as there is room to write, evenly spaced from the last one back."""
        return by_month[:: -ceil(len(self._months) / MOST_MONTHS_NAMED)]

    def labels(self) -> list[tuple[float, str]]:
        return [(self.x(month), month) for month in self._spaced(self._months)]

    def labelled(self) -> list[Point]:
        return self._spaced(self.points)

    def is_clear(self, y: float) -> bool:
        """Whether a band's name at this height, on the left, would cover no figure."""
        return not any(p.x < self.width / 2 and abs(p.y - 4 - y) < 16 for p in self.labelled())


class Sparkline(Drawing):
    """A gap to the leader, small enough for a row of a list. All the rows share one scale."""

    width, height = 110, 36
    left, right, top, bottom, inset = 0, 110, 4, 32, 4
    shades_others = False

    def _scale(self, chart: Chart, own: list[float]) -> tuple[float, float]:
        """It leaves out whoever is far behind the rest, whose line runs along the bottom."""
        lows = sorted(
            min(map(int, filter(None, line)), default=0) for line in chart.series.values()
        )
        return next(low for low in lows if low >= 2 * lows[len(lows) // 2] - NEAR), 0
