"""The games, each loaded only when a ledger plays it."""

from importlib import import_module

from plotledger.ledger.game import Game
from plotledger.ledger.names import find

GAMES = {
    "plot": "plotledger.ledger.games.plot",
    "plops": "plotledger.ledger.games.plops",
    "excelsior": "plotledger.ledger.games.excelsior",
    "astrocross": "plotledger.ledger.games.astrocross",
}
DEFAULT_GAME = "plot"


def game_named(name: str) -> Game:
    game: Game = import_module(GAMES[find(name, GAMES, "game", prefix=False)]).GAME
    return game
