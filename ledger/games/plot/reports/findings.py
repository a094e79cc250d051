"""What a receipt adds in the Plot game."""

from plotledger.data.events import Closing
from plotledger.ledger.games.plot.commands.rolls import FeatCommand
from plotledger.ledger.games.plot.months import missing_ballots
from plotledger.ledger.games.plot.reports.months import LeftOut, lacking
from plotledger.ledger.games.plot.twins import imported_twin
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.games.plot.state import PlotCampaign


class PossibleTwin(Report):
    """Only the GM knows if two equal faces were one die."""

    # The imported roll.
    twin: int

    def blocks(self) -> list[Block]:
        return [
            f"Entry {self.twin} is an imported roll of the same player, day and face, "
            "and both count."
        ]


def findings_on(commit: Commit) -> list[Report]:
    if isinstance(commit.command, FeatCommand) and (twin := imported_twin(commit)):
        return [PossibleTwin(twin)]
    closes = (
        each for each in commit.entries if isinstance(each.event, Closing) and not each.automatic
    )
    if not (months := sorted({month_of(each.on) for each in closes})):
        return []
    ends = (end for end in map(commit.state_after, months) if isinstance(end, PlotCampaign))
    missing = [each for end in ends for each in missing_ballots(end)]
    return [LeftOut(lacking(missing, commit.campaign.name_of))]
