"""The Plot game's own reports, and its events in words."""

from plotledger.ledger.games.plot.reports import wording
from plotledger.ledger.games.plot.reports.ballot_sheets import BallotSheet, ballot_sheet
from plotledger.ledger.games.plot.reports.box import BoxReport, box
from plotledger.ledger.games.plot.reports.enhancement import Enhancement, WastedPlot
from plotledger.ledger.games.plot.reports.explanations import Explanation, explain_payout
from plotledger.ledger.games.plot.reports.findings import findings_on
from plotledger.ledger.games.plot.reports.months import MonthReport, month
from plotledger.ledger.games.plot.reports.quotables import quotes
from plotledger.ledger.games.plot.reports.roll_averages import CHART, RollAverages, dice
from plotledger.ledger.games.plot.reports.sheet_files import sheet_file
from plotledger.ledger.games.plot.reports.sheets import PlotSheet, plot_sheet
from plotledger.ledger.games.plot.reports.stunt_progress import Stunts, stunts
from plotledger.ledger.reports.presenter import GamePresenter

__all__ = [
    "BallotSheet",
    "BoxReport",
    "Enhancement",
    "Explanation",
    "MonthReport",
    "PlotSheet",
    "RollAverages",
    "Stunts",
    "WastedPlot",
    "ballot_sheet",
    "box",
    "dice",
    "explain_payout",
    "month",
    "stunts",
]

PRESENTER = GamePresenter(
    unchecked=(
        "This is a players' copy, without scores. Not checked, except that the ballots cast allow "
        "them: ratings Plot, Producer's Choice and Player's Choice."
    ),
    describe=wording.describe,
    sheet=plot_sheet,
    sheet_file=sheet_file,
    explain=explain_payout,
    details=wording.details,
    findings=findings_on,
    sections={"Quotable lines": quotes, "Stunts": stunts, "Dice": dice},
    charts=(CHART,),
)
