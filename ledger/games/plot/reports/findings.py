"""What a receipt adds in the Plot game."""

from plotledger.data.events import Closing
from plotledger.ledger.games.plot.months import missing_ballots
from plotledger.ledger.games.plot.reports.enhancement import findings_on_rolls
from plotledger.ledger.games.plot.reports.months import MissingAtClose
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.games.plot.state import PlotCampaign


def findings_on(commit: Commit) -> list[Report]:
    return [*findings_on_rolls(commit), *_findings_on_closes(commit)]


def _findings_on_closes(commit: Commit) -> list[Report]:
    closes = (
        each for each in commit.entries if isinstance(each.event, Closing) and not each.automatic
    )
    if not (months := sorted({month_of(each.on) for each in closes})):
        return []
    ends = (end for end in map(commit.state_after, months) if isinstance(end, PlotCampaign))
    missing = [each for end in ends for each in missing_ballots(end, commit.campaign.name_of)]
    return [MissingAtClose(missing)]
