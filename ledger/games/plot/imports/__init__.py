"""The commands that bring files in: which of their records count, and which are new."""

from plotledger.ledger.games.plot.imports.ballots import (
    BallotsImported,
    ImportBallots,
    import_ballots,
)
from plotledger.ledger.games.plot.imports.cast import CastImported, ImportCast, import_cast
from plotledger.ledger.games.plot.imports.rolls import ImportRolls, RollsImported, import_rolls

__all__ = [
    "BallotsImported",
    "CastImported",
    "ImportBallots",
    "ImportCast",
    "ImportRolls",
    "RollsImported",
    "import_ballots",
    "import_cast",
    "import_rolls",
]
