"""Figures at the end of each month, with a line for each character or player."""

from collections.abc import Mapping

from msgspec import Struct

from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import Band, ChartSource, presenter_for

Figure = int | str


class Chart(Struct, frozen=True):
    title: str
    # What a figure is, in a sentence.
    meaning: str
    months: list[str]
    # By each line's name, with None for the months in which it has no figure.
    series: dict[str, list[Figure | None]]
    # The lines are players', and not characters'.
    by_player: bool
    bands: list[Band]


def _chart(view: View, source: ChartSource, ends: Mapping[str, View]) -> Chart:
    columns = [source.figures(end) for end in ends.values()]
    names = dict.fromkeys(name for column in columns for name in column)
    # A player's figures come under her id, so that her line runs on through a rename.
    title = view.campaign.player_names.now if source.by_player else str
    series = {title(name): [column.get(name) for column in columns] for name in names}
    bands = source.bands([*ends.values()][-1])
    return Chart(source.title, source.meaning, [*ends], series, source.by_player, bands)


def _net_worths(view: View, end: View) -> dict[str, int]:
    """By today's names, and without those who had retired."""
    cast, accounts = end.campaign.characters, end.campaign.accounts.items()
    return {view.name_of(who): each.net_worth for who, each in accounts if not cast[who].retired}


def _gaps(view: View) -> ChartSource:
    def figures(end: View) -> dict[str, int]:
        worths = _net_worths(view, end)
        most = max(worths.values(), default=0)
        return {name: worth - most for name, worth in worths.items()}

    meaning = f"{view.game.net_worth} at each month's end, less the leader's. The leader is at 0."
    return ChartSource("Gap to the leader", meaning, figures)


def gap_chart(view: View, months: list[str]) -> Chart:
    return _chart(view, _gaps(view), {month: view.through(month) for month in months})


def charts(view: View) -> list[Chart]:
    """Over every month of play."""
    title, ends = view.game.net_worth, {month: view.through(month) for month in view.months()}
    worth = ChartSource(title, "At each month's end.", lambda end: _net_worths(view, end))
    sources = _gaps(view), worth, *presenter_for(view.game.name).charts
    return [_chart(view, source, ends) for source in sources]
