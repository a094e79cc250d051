"""How fair each player's dice have been."""

from itertools import pairwise
from typing import Any

import click

from plotledger.cli.games import Plotted
from plotledger.cli.games.plot.wording import decimal
from plotledger.cli.output import Block, Heading, Report, Table
from plotledger.cli.verbs import reads
from plotledger.ledger import View
from plotledger.ledger.games.plot.dice import BANDS, band, chance, edges, nearest_band
from plotledger.ledger.names import find
from plotledger.ledger.words import counted
from plotledger.projections.campaign import Rules
from plotledger.projections.games.plot.state import PlotCampaign, Tally

BAR = 40
# The normal approximation says nothing useful about fewer rolls.
FEW_ROLLS = 5


def band_range(name: str, rules: Rules) -> str:
    low, poor, level, high = (f"{float(edge):g}" for edge in edges(rules))
    ranges = (
        f"below {low}",
        f"from {low} to below {poor}",
        f"from {poor} to {level}",
        f"above {level}, up to {high}",
        f"above {high}",
    )
    return dict(zip(BANDS, ranges, strict=True))[name]


def _in_words(tally: Tally) -> str:
    odds = chance(tally)
    if tally.count < FEW_ROLLS:
        return "rests on too few rolls to judge"
    if odds > 0.5:
        return "is ordinary: fair dice usually stray further from 50.5"
    verdict = "ordinary" if odds > 0.05 else "unusual" if odds > 0.001 else "very unusual"
    often = f"1 time in {float(f'{1 / odds:.2g}'):,.0f}" if odds > 1e-6 else "almost never"
    return f"is {verdict}: fair dice stray this far {often}"


def _row(player: str, tally: Tally, rules: Rules) -> dict[str, Any]:
    lacking = max(0, rules["dice.minimum_rolls"] - tally.count)
    neighbour, distance = nearest_band(tally.mean, rules)
    return {
        "player": player,
        "count": tally.count,
        "sum": tally.sum,
        "mean": float(tally.mean),
        "band": None if lacking else band(tally.mean, rules),
        "rolls_needed": lacking,
        "next_band": neighbour,
        "distance": float(distance),
        "chance": chance(tally),
    }


def _summary(tallies: dict[str, Tally], rules: Rules) -> Report:
    found = [_row(player, tally, rules) for player, tally in tallies.items()]
    rows = [
        (
            each["player"],
            each["count"],
            decimal(tallies[each["player"]].mean),
            each["band"] or f"needs {counted(each['rolls_needed'], 'more roll')}",
            f"{each['next_band']} ({each['distance']:+.2f})" if each["band"] else "",
        )
        for each in found
    ]
    table = Table(("Player", ">Rolls", ">Mean", "Band", "Nearest other band"), rows)
    words = [f"{player}'s mean {_in_words(tally)}." for player, tally in tallies.items()]
    return Report({"players": found}, [table, "", *words] if rows else ["Nobody has rolled yet."])


def everyone(view: View) -> Report:
    campaign = view.state(PlotCampaign)
    return _summary(dict(sorted(campaign.dice.items())), campaign.rules)


def _means(view: View) -> dict[str, str]:
    return {
        player: decimal(tally.mean)
        for player, tally in sorted(view.state(PlotCampaign).dice.items())
    }


def _bands(view: View) -> list[tuple[str, float, float]]:
    limits = [1.0, *map(float, edges(view.campaign.rules)), 100.0]
    return [(name, *span) for name, span in zip(BANDS, pairwise(limits), strict=True)]


CHART = Plotted("Cumulative roll averages", "Mean natural d100", _means, _bands)


def _one(view: View, name: str) -> Report:
    campaign = view.state(PlotCampaign)
    player = find(name, campaign.dice, "player with rolls")
    tally, months, before = campaign.dice[player], [], Tally()
    for month in view.months():
        now = view.through(month).state(PlotCampaign).dice.get(player, before)
        if now.count != before.count:
            own = Tally(now.count - before.count, now.sum - before.sum)
            months.append((month, own.count, decimal(own.mean), now.count, decimal(now.mean)))
        before = now
    tallest = max(1, *tally.tens)
    bars = [
        (f"{10 * index + 1}-{10 * index + 10}", count, "#" * round(BAR * count / tallest))
        for index, count in enumerate(tally.tens)
    ]
    summary = _summary({player: tally}, campaign.rules)
    blocks: list[Block] = [
        *summary.blocks,
        "",
        Heading("Faces"),
        Table((">Faces", ">Rolls", ""), bars),
    ]
    if tally.prior:
        blocks.append(f"The faces of {counted(tally.prior, 'prior roll')} are not on record.")
    blocks += [
        "",
        Heading("Month by month"),
        Table(("Month", ">Rolls", ">Mean", ">Rolls so far", ">Mean so far"), months),
    ]
    by_month = [
        {
            "month": month,
            "count": count,
            "mean": float(mean),
            "cumulative_count": so_far,
            "cumulative_mean": float(overall),
        }
        for month, count, mean, so_far, overall in months
    ]
    return Report(summary.data | {"histogram": tally.tens, "months": by_month}, blocks)


@reads("dice", "dice\ndice Ana")
@click.argument("player", required=False)
def dice(view: View, player: str | None) -> Report:
    """Show each player's roll average, or one player's in detail."""
    return _one(view, player) if player else everyone(view)
