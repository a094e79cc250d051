"""One folder for each game: its `commands`, rules, `refusals` and `reports`."""

from plotledger.ledger.rules.registry import DEFAULT_GAME, GAMES, game_named

__all__ = ["DEFAULT_GAME", "GAMES", "game_named"]
