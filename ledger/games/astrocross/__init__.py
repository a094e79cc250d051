"""Astro Cross. See docs/astrocross.md."""

from plotledger.data.events import InitiativeRolled, Spent
from plotledger.data.fights import FoeAdded
from plotledger.data.games import astrocross
from plotledger.ledger.games.astrocross import play, rules
from plotledger.ledger.games.fights.rules import FIGHT_DECIDERS
from plotledger.ledger.rules.deciders import CORE, spend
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
        Decider(astrocross.CharacterAdded, rules.create),
        Decider(astrocross.Advanced, rules.advance),
        Decider(astrocross.AbilityBought, rules.buy_ability),
        Decider(astrocross.StoryChanged, rules.change),
        *FIGHT_DECIDERS,
        Decider(FoeAdded, play.add_foe),
        Decider(astrocross.Acted, play.act),
        Decider(astrocross.ExhaustionChecked, play.exhaust),
        Decider(astrocross.PanelsPassed, play.pass_panels),
        Decider(InitiativeRolled, play.initiative),
        Decider(Spent, spend),
    ],
    folds=FOLDS,
)
