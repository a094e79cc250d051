"""The Plot game, a house system for Marvel Super Heroes. See docs/plot.md."""

from plotledger.data.games import plot
from plotledger.ledger.deciders import CORE, accept, join
from plotledger.ledger.game import Game
from plotledger.ledger.games.plot import feats, payout, purchases, ratings, story
from plotledger.projections.games.plot import ballots, roll_averages, sheets, stunt_counts
from plotledger.projections.games.plot.state import PlotCampaign

GAME = Game(
    name="plot",
    title="the Plot game",
    currency="Plot",
    net_worth="Net worth",
    state=PlotCampaign,
    deciders={
        **CORE,
        plot.CharacterAdded: join,
        plot.Rated: ratings.rate,
        plot.Quoted: ratings.quote,
        plot.Rolled: feats.roll,
        plot.StuntAttempted: feats.attempt,
        plot.Advanced: purchases.advance,
        plot.PowerBought: purchases.buy_power,
        plot.TalentBought: purchases.buy_talent,
        plot.ContactBought: purchases.buy_contact,
        plot.AllyBought: purchases.buy_ally,
        plot.Hindered: story.hinder,
        plot.StoryChanged: story.change,
        plot.MonthClosed: payout.close,
        plot.RollerMapped: accept,
        plot.TwinMatched: accept,
    },
    folds=(ballots.FOLDS, roll_averages.FOLDS, sheets.FOLDS, stunt_counts.FOLDS),
)
