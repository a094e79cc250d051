"""The commands that bring files in: which of their records count, and which are new."""

from plotledger.ledger.games.plot.imports.ballots import (
    BallotsImported,
    ImportBallots,
    import_ballots,
)
from plotledger.ledger.games.plot.imports.rolls import ImportRolls, RollsImported, import_rolls

__all__ = [
    "BallotsImported",
    "ImportBallots",
    "ImportRolls",
    "RollsImported",
    "import_ballots",
    "import_rolls",
]
