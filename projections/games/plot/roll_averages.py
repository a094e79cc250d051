"""Each player's cumulative count and sum of natural d100s, and whose imported rolls are whose."""

from plotledger.data.entries import Entry
from plotledger.data.games.plot import CharacterAdded, Feat, RollerMapped
from plotledger.projections.campaign import Folds
from plotledger.projections.games.plot.state import PlotCampaign, Tally


def _added(campaign: PlotCampaign, event: CharacterAdded, _: Entry) -> None:
    count, total = event.prior_rolls
    if count:
        tally = campaign.dice.setdefault(event.player, Tally())
        tally.count += count
        tally.sum += total


def _rolled(campaign: PlotCampaign, event: Feat, _: Entry) -> None:
    player = campaign.characters[event.character].player
    tally = campaign.dice.get(player) or campaign.dice.setdefault(player, Tally())
    tally.count += 1
    tally.sum += event.natural


def _mapped(campaign: PlotCampaign, event: RollerMapped, _: Entry) -> None:
    campaign.rollers[event.roller] = event.character


FOLDS: Folds = {CharacterAdded: _added, Feat: _rolled, RollerMapped: _mapped}
