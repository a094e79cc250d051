"""The Plot game, a house system for Marvel Super Heroes. See docs/plot.md."""

from typing import TYPE_CHECKING

from plotledger.data.games import plot
from plotledger.ledger.games.plot import feats, payout, purchases, ratings, story
from plotledger.ledger.rules.deciders import CORE, accept, join
from plotledger.ledger.rules.game import Decider, Game
from plotledger.projections.games.plot import ballots, roll_averages, sheets, stunt_counts
from plotledger.projections.games.plot.state import PlotCampaign

if TYPE_CHECKING:
    from plotledger.ledger.write.draft import Draft

__all__ = ["GAME", "PlotCampaign"]


def _check_draft(draft: Draft) -> None:
    # Imported here, so that a short read does not wait for it.
    from plotledger.ledger.games.plot.box.ballot_box import check_box_still_fits

    check_box_still_fits(draft)


GAME = Game[PlotCampaign](
    name="plot",
    title="the Plot game",
    currency="Plot",
    net_worth="Net worth",
    state=PlotCampaign,
    open_ballots=ratings.open_ballots,
    check_draft=_check_draft,
    deciders=[
        *CORE,
        Decider(plot.CharacterAdded, join),
        Decider(plot.Rated, ratings.rate),
        Decider(plot.Quoted, ratings.quote),
        Decider(plot.Rolled, feats.roll),
        Decider(plot.StuntAttempted, feats.attempt),
        Decider(plot.Advanced, purchases.advance),
        Decider(plot.PowerBought, purchases.buy_power),
        Decider(plot.TalentBought, purchases.buy_talent),
        Decider(plot.ContactBought, purchases.buy_contact),
        Decider(plot.AllyBought, purchases.buy_ally),
        Decider(plot.Hindered, story.hinder),
        Decider(plot.StoryChanged, story.change),
        Decider(plot.MonthClosed, payout.close),
        Decider(plot.RollerMapped, accept),
        Decider(plot.TwinMatched, accept),
    ],
    folds=[*ballots.FOLDS, *roll_averages.FOLDS, *sheets.FOLDS, *stunt_counts.FOLDS],
)
