"""Astro Cross. See docs/astrocross.md."""

from plotledger.data.events import InitiativeRolled, Spent, TraitChanged
from plotledger.data.games import astrocross
from plotledger.ledger.games.astrocross import rules
from plotledger.ledger.rules.deciders import CORE, join, spend
from plotledger.ledger.rules.game import Decider, Game
from plotledger.projections.games.astrocross import FOLDS, AstroCampaign

__all__ = ["GAME", "AstroCampaign"]

GAME = Game[AstroCampaign](
    name="astrocross",
    title="Astro Cross",
    currency="points",
    state=AstroCampaign,
    deciders=[
        *CORE,
        Decider(astrocross.CharacterAdded, join),
        Decider(astrocross.Advanced, rules.advance),
        Decider(astrocross.ExhaustionChecked, rules.exhaust),
        Decider(TraitChanged, rules.change),
        Decider(InitiativeRolled, rules.initiative),
        Decider(Spent, spend),
    ],
    folds=FOLDS,
)
