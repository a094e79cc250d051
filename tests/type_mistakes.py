"""Mistakes that mypy has to catch. It reports an `ignore` that no error needs."""

from plotledger.data.games.plops import PropBought
from plotledger.data.games.plot import Quoted, Rated
from plotledger.ledger import View
from plotledger.ledger.games.plops.development import buy_prop
from plotledger.ledger.games.plot import PlotCampaign
from plotledger.ledger.games.plot.ratings import quote
from plotledger.ledger.games.plot.refusals import AtCeiling
from plotledger.ledger.rules.game import Decider
from plotledger.web.publish.pages import all_pages


def mistakes(campaign: PlotCampaign, private: View) -> list[object]:
    deciders: list[Decider[PlotCampaign]] = [
        Decider(Quoted, quote),
        Decider(Rated, quote),  # type: ignore[arg-type]
        Decider(PropBought, buy_prop),  # type: ignore[arg-type]
    ]
    return [
        deciders,
        campaign.rules["stunt.feee"],  # type: ignore[index]
        campaign.rule_table["stunt.feee"],  # type: ignore[index]
        private.state(PlotCampaign).rule_table.stunt.fee,
        campaign.rule_table.stunt.feee,  # type: ignore[attr-defined]
        AtCeiling("Flight"),  # type: ignore[call-arg]
        all_pages(private, private.history.head.recorded_at),  # type: ignore[arg-type]
    ]
