"""Excelsior Endeavor. See docs/excelsior.md."""

from plotledger.data.events import InitiativeRolled, Spent, TraitChanged
from plotledger.data.fights import FoeAdded
from plotledger.data.games import excelsior
from plotledger.ledger.games.excelsior import rolls, rules
from plotledger.ledger.games.fights.rules import FIGHT_DECIDERS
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
        *FIGHT_DECIDERS,
        Decider(FoeAdded, rules.add_foe),
        Decider(excelsior.PoolRolled, rolls.roll),
        Decider(excelsior.Attacked, rolls.attack),
        Decider(excelsior.Wounded, rolls.hurt),
        Decider(excelsior.Healed, rolls.heal),
        Decider(TraitChanged, rules.change),
        Decider(InitiativeRolled, rules.initiative),
        Decider(Spent, spend),
    ],
    folds=FOLDS,
)
