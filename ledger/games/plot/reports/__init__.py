"""The Plot game's own reports, and its events in words."""

from plotledger.ledger.games.plot.reports import wording
from plotledger.ledger.games.plot.reports.ballot_sheets import BallotSheet as BallotSheet
from plotledger.ledger.games.plot.reports.ballot_sheets import ballot_sheet as ballot_sheet
from plotledger.ledger.games.plot.reports.box import BoxReport as BoxReport
from plotledger.ledger.games.plot.reports.box import box as box
from plotledger.ledger.games.plot.reports.enhancement import Enhancement as Enhancement
from plotledger.ledger.games.plot.reports.enhancement import WastedPlot as WastedPlot
from plotledger.ledger.games.plot.reports.explanations import Explanation as Explanation
from plotledger.ledger.games.plot.reports.explanations import explain_payout as explain_payout
from plotledger.ledger.games.plot.reports.findings import findings_on
from plotledger.ledger.games.plot.reports.months import MonthReport as MonthReport
from plotledger.ledger.games.plot.reports.months import month as month
from plotledger.ledger.games.plot.reports.quotables import quotes
from plotledger.ledger.games.plot.reports.roll_averages import CHART
from plotledger.ledger.games.plot.reports.roll_averages import RollAverages as RollAverages
from plotledger.ledger.games.plot.reports.roll_averages import dice as dice
from plotledger.ledger.games.plot.reports.sheet_files import sheet_file
from plotledger.ledger.games.plot.reports.sheets import PlotSheet as PlotSheet
from plotledger.ledger.games.plot.reports.sheets import plot_sheet
from plotledger.ledger.games.plot.reports.stunt_progress import Stunts as Stunts
from plotledger.ledger.games.plot.reports.stunt_progress import stunts as stunts
from plotledger.ledger.reports.presenter import GamePresenter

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
