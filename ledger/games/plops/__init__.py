"""Plops, from Go Action Fun Time. See docs/plops.md."""

from plotledger.data.events import SessionHeld, Spent
from plotledger.data.fights import FoeAdded
from plotledger.data.games import plops
from plotledger.ledger.games.fights.rules import FIGHT_DECIDERS
from plotledger.ledger.games.plops import development, episodes, story
from plotledger.ledger.rules.deciders import CORE, spend
from plotledger.ledger.rules.game import Decider, Game
from plotledger.projections.games.plops import FOLDS, PlopsCampaign

__all__ = ["GAME", "PlopsCampaign"]

GAME = Game[PlopsCampaign](
    name="plops",
    title="Plops",
    currency="Plops",
    state=PlopsCampaign,
    deciders=[
        *CORE,
        Decider(plops.CharacterAdded, development.create),
        Decider(plops.Developed, development.develop),
        Decider(plops.OptionalStatBought, development.buy_optional_stat),
        Decider(plops.SkillBought, development.buy_skill),
        Decider(plops.PropBought, development.buy_prop),
        Decider(plops.StoryChanged, story.change),
        *FIGHT_DECIDERS,
        Decider(FoeAdded, development.add_foe),
        Decider(SessionHeld, episodes.begin),
        Decider(plops.EpisodeEnded, episodes.end),
        Decider(plops.TaskRolled, episodes.roll),
        Decider(Spent, spend),
    ],
    folds=FOLDS,
)
