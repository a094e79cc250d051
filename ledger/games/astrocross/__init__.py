"""Astro Cross. See docs/astrocross.md."""

from plotledger.data.events import InitiativeRolled, Spent, TraitChanged
from plotledger.data.games import astrocross
from plotledger.ledger.deciders import CORE, join, spend
from plotledger.ledger.game import Game
from plotledger.ledger.games.astrocross import rules
from plotledger.projections.games.astrocross import FOLDS, AstroCampaign

GAME = Game(
    name="astrocross",
    title="Astro Cross",
    currency="points",
    state=AstroCampaign,
    deciders={
        **CORE,
        astrocross.CharacterAdded: join,
        astrocross.Advanced: rules.advance,
        astrocross.ExhaustionChecked: rules.exhaust,
        TraitChanged: rules.change,
        InitiativeRolled: rules.initiative,
        Spent: spend,
    },
    folds=(FOLDS,),
)
