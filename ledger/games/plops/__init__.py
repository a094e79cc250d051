"""Plops, from Go Action Fun Time. See docs/plops.md."""

from plotledger.data.events import SessionHeld, Spent, TraitChanged
from plotledger.data.games import plops
from plotledger.ledger.deciders import CORE, spend
from plotledger.ledger.game import Game
from plotledger.ledger.games.plops import development, episodes
from plotledger.projections.games.plops import FOLDS, PlopsCampaign

GAME = Game(
    name="plops",
    title="Plops",
    currency="Plops",
    state=PlopsCampaign,
    deciders={
        **CORE,
        plops.CharacterAdded: development.create,
        plops.Developed: development.develop,
        plops.OptionalStatBought: development.buy_optional_stat,
        plops.SkillBought: development.buy_skill,
        plops.PropBought: development.buy_prop,
        TraitChanged: development.change,
        SessionHeld: episodes.begin,
        plops.EpisodeEnded: episodes.end,
        plops.TaskRolled: episodes.roll,
        Spent: spend,
    },
    folds=(FOLDS,),
)
