"""Excelsior Endeavor. See docs/excelsior.md."""

from plotledger.data.events import InitiativeRolled, Spent, TraitChanged
from plotledger.data.games import excelsior
from plotledger.ledger.games.excelsior import rules
from plotledger.ledger.rules.deciders import CORE, spend
from plotledger.ledger.rules.game import Decider, Game
from plotledger.projections.games.excelsior import FOLDS, ExcelsiorCampaign

__all__ = ["GAME", "ExcelsiorCampaign"]

GAME = Game[ExcelsiorCampaign](
    name="excelsior",
    title="Excelsior Endeavor",
    currency="Hero Points",
    state=ExcelsiorCampaign,
    deciders=[
        *CORE,
        Decider(excelsior.CharacterAdded, rules.create),
        Decider(excelsior.PoolRolled, rules.roll),
        Decider(excelsior.Wounded, rules.hurt),
        Decider(excelsior.Healed, rules.heal),
        Decider(TraitChanged, rules.change),
        Decider(InitiativeRolled, rules.initiative),
        Decider(Spent, spend),
    ],
    folds=FOLDS,
)
