"""What the players may see."""

from functools import cached_property

from msgspec import Struct

from plotledger.data.events import CharacterId
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.characters import (
    CharacterSheet,
    Standings,
    Statement,
    sheet,
    sheet_of,
    standings,
    statement,
    statement_of,
)
from plotledger.ledger.reports.entry_log import Log, log
from plotledger.ledger.reports.explanations import explain
from plotledger.ledger.reports.presenter import Band, ChartSource, presenter_for
from plotledger.ledger.text.report import Report, Table


class Chart(Struct, frozen=True):
    """Figures at the end of each month."""

    title: str
    axis: str
    months: list[str]
    # By each line's name, with None for the months before it begins.
    series: dict[str, list[int | str | None]]
    bands: list[Band]

    def table(self) -> Table:
        columns = (["" if each is None else each for each in line] for line in self.series.values())
        return Table(
            ["Month", *(f">{name}" for name in self.series)],
            list(zip(self.months, *columns, strict=True)),
        )


class PlayerView:
    """The campaign on one date, for a page or a chat. It cannot hold a score or give one out.

    Its entries are read without their ballots, and it answers only with reports, whose types have
    no field for one. So an open month has no preview here, which could give a late ballot away.
    """

    def __init__(self, view: View) -> None:
        if not view.history.withheld:
            raise ValueError("A player's view is made by Ledger.read_for_players")
        self._view, self._presenter = view, presenter_for(view.game.name)
        self.as_of, self.game_title = view.as_of, view.game.title
        # The last entry that it knows of, and the seal that stands for all up to it.
        self.last, self.seal = view.history.last, view.seal

    @property
    def name(self) -> str:
        """The campaign's."""
        return self._view.campaign.name

    @cached_property
    def month_ends(self) -> dict[str, PlayerView]:
        """The view at the end of each month of play up to this date."""
        return {month: PlayerView(self._view.through(month)) for month in self._view.months()}

    def standings(self) -> Standings:
        """Everyone's balance and net worth."""
        return standings(self._view)

    def sheet(self, character: str) -> CharacterSheet:
        """A character's traits, and what each next step costs."""
        return sheet(self._view, character)

    def sheets(self) -> dict[CharacterId, CharacterSheet]:
        """Every character's sheet."""
        return {who: sheet_of(self._view, who) for who in self._view.campaign.characters}

    def statement(self, character: str) -> Statement:
        """Every change to a character's balance and net worth."""
        return statement(self._view, character)

    def statements(self) -> dict[CharacterId, Statement]:
        """Every character's statement, from one reading of the ledger."""
        view, rows = self._view, self._view.statements()
        return {who: statement_of(view, who, rows[who]) for who in view.campaign.characters}

    def explain(self, character: str, month: str) -> Report:
        """How a character's month was worked out and restated."""
        return explain(self._view, character, month)

    def log(self, *, character: str | None = None, last: int | None = None) -> Log:
        """Entries, live or not: all of them, a character's, or the last few."""
        return log(self._view, character=character, last=last)

    def sections(self) -> dict[str, Report]:
        """The standings and the game's own reports of this month, by title."""
        own = {title: report(self._view) for title, report in self._presenter.sections.items()}
        return {"Standings": self.standings(), **own}

    def charts(self) -> dict[str, Chart]:
        """By the title of the section that each belongs to. One with no line is left out."""
        view, game = self._view, self._view.game
        worth = ChartSource(
            f"{game.net_worth} over time",
            f"{game.net_worth} ({game.currency})",
            lambda at: {
                view.name_of(who): each.net_worth for who, each in at.campaign.accounts.items()
            },
        )
        ends, found = [each._view for each in self.month_ends.values()], {}
        for title, source in {"Standings": worth, **self._presenter.charts}.items():
            columns = list(map(source.figures, ends))
            if series := {name: [column.get(name) for column in columns] for name in columns[-1]}:
                found[title] = Chart(
                    source.title, source.axis, [*self.month_ends], series, source.bands(ends[-1])
                )
        return found
