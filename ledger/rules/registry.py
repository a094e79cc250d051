"""The games, each loaded only when a ledger plays it."""

from importlib import import_module
from typing import Any

from plotledger.ledger.rules.game import Game
from plotledger.ledger.text.names import find

# The module that has each game's `GAME`.
GAMES = {
    "plot": "plotledger.ledger.games.plot",
    "plops": "plotledger.ledger.games.plops",
    "excelsior": "plotledger.ledger.games.excelsior",
    "astrocross": "plotledger.ledger.games.astrocross",
}
DEFAULT_GAME = "plot"


def game_named(name: str) -> Game[Any]:
    game: Game[Any] = import_module(GAMES[find(name, GAMES, "game", prefix=False)]).GAME
    return game
