"""What the players may see."""

from plotledger.ledger.read.view import View
from plotledger.ledger.reports.characters import (
    CharacterSheet,
    Standings,
    Statement,
    sheet,
    standings,
    statement,
)
from plotledger.ledger.reports.charts import Chart, charts
from plotledger.ledger.reports.entry_log import Log, log
from plotledger.ledger.reports.explanations import explain
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.text.report import Report


class PlayerView:
    """The campaign on one date, for a page or a chat. It cannot hold a score or give one out.

    Its entries are read without their ballots, and it answers only with reports, whose types have
    no field for one. So an open month has no preview here, which could give a late ballot away.
    """

    def __init__(self, view: View) -> None:
        if not view.history.withheld:
            raise ValueError("A player's view is made by Ledger.read_for_players")
        self._view, self._presenter = view, presenter_for(view.game.name)
        # `is_dated` if that date was asked for, and is not simply today.
        self.as_of, self.is_dated = view.as_of, view.dated
        # The last entry that it knows of, and the seal that stands for all up to it.
        self.last, self.seal = view.history.last, view.seal

    @property
    def name(self) -> str:
        """The campaign's."""
        return self._view.campaign.name

    def standings(self) -> Standings:
        """Everyone's balance and net worth."""
        return standings(self._view)

    def sheet(self, character: str) -> CharacterSheet:
        """A character's traits, and what each next step costs."""
        return sheet(self._view, character)

    def statement(self, character: str) -> Statement:
        """Every change to a character's balance and net worth."""
        return statement(self._view, character)

    def explain(self, character: str, month: str) -> Report:
        """How a character's month was worked out and restated."""
        return explain(self._view, character, month)

    def log(self, *, character: str | None = None, last: int | None = None) -> Log:
        """Entries, live or not: all of them, a character's, or the last few."""
        return log(self._view, character=character, last=last)

    def sections(self) -> dict[str, Report]:
        """The game's own reports of this month, by title."""
        return {title: report(self._view) for title, report in self._presenter.sections.items()}

    def charts(self) -> list[Chart]:
        """Net worth and the game's own figures, month by month."""
        return charts(self._view)
