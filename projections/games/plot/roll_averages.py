"""Each player's cumulative count and sum of natural d100s."""

from plotledger.data.entries import Entry
from plotledger.data.events import player_of
from plotledger.data.games.plot import CharacterAdded, Feat
from plotledger.projections.folds import Fold
from plotledger.projections.games.plot.state import PlotCampaign, Tally


def _added(campaign: PlotCampaign, event: CharacterAdded, _: Entry) -> None:
    count, total = event.prior_rolls
    if count:
        tally = campaign.dice.setdefault(player_of(event), Tally())
        tally.count += count
        tally.sum += total


def _rolled(campaign: PlotCampaign, event: Feat, _: Entry) -> None:
    player = campaign.characters[event.character].player_id
    tally = campaign.dice.get(player) or campaign.dice.setdefault(player, Tally())
    tally.count += 1
    tally.sum += event.natural
    tally.tens[(event.natural - 1) // 10] += 1
    if event.source:
        campaign.imported_in.add(campaign.month)


FOLDS: list[Fold[PlotCampaign]] = [Fold(CharacterAdded, _added), Fold(Feat, _rolled)]
