"""Where a chart's lines, labels and bands go. `chart.svg` draws them."""

from math import ceil, floor, log10

from plotledger.ledger.reports import Chart

MOST_LABELS, MOST_DOTS, MOST_STEPS = 5, 25, 6


def _ticks(low: float, high: float) -> range:
    """Round numbers from `low` or below it to `high` or above it."""
    least = max(1, (high - low) / MOST_STEPS)
    power = 10 ** floor(log10(least))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= least)
    first = floor(low / step) * step
    return range(first, max(ceil(high / step) * step, first + step) + 1, step)


class Drawing:
    width, height = 520, 300
    # The edges of the plot, inside which the lines run.
    left, right, top, bottom = 74, 484, 12, 244

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        values = [
            float(each) for line in chart.series.values() for each in line if each is not None
        ]
        # A chart of bands shows its inner edges, and any other shows 0.
        marks = [band.low for band in chart.bands[1:]] or [0]
        self.ticks = _ticks(min(values + marks), max(values + marks))
        self.has_dots = len(chart.months) <= MOST_DOTS

    def x(self, index: int) -> float:
        steps = len(self._chart.months) - 1
        return round(
            self.left + 8 + (self.right - self.left - 16) * (index / steps if steps else 0.5), 1
        )

    def y(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        share = (min(max(value, low), high) - low) / (high - low)
        return round(self.bottom - (self.bottom - self.top) * share, 1)

    def labels(self) -> list[tuple[float, str]]:
        months = list(enumerate(self._chart.months))
        return [
            (self.x(index), month) for index, month in months[:: ceil(len(months) / MOST_LABELS)]
        ]

    def lines(self) -> list[list[tuple[float, float]]]:
        return [
            [
                (self.x(index), self.y(float(value)))
                for index, value in enumerate(line)
                if value is not None
            ]
            for line in self._chart.series.values()
        ]
