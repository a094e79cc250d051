"""Excelsior Endeavor. See docs/excelsior.md."""

from plotledger.data.events import InitiativeRolled, Spent, TraitChanged
from plotledger.data.games import excelsior
from plotledger.ledger.deciders import CORE, spend
from plotledger.ledger.game import Game
from plotledger.ledger.games.excelsior import rules
from plotledger.projections.games.excelsior import FOLDS, ExcelsiorCampaign

GAME = Game(
    name="excelsior",
    title="Excelsior Endeavor",
    currency="Hero Points",
    state=ExcelsiorCampaign,
    deciders={
        **CORE,
        excelsior.CharacterAdded: rules.create,
        excelsior.PoolRolled: rules.roll,
        excelsior.Wounded: rules.hurt,
        excelsior.Healed: rules.heal,
        TraitChanged: rules.change,
        InitiativeRolled: rules.initiative,
        Spent: spend,
    },
    folds=(FOLDS,),
)
