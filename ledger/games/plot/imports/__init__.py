"""The commands that bring files in: which of their records count, and which are new."""

from plotledger.ledger.games.plot.imports.ballots import BallotsImported as BallotsImported
from plotledger.ledger.games.plot.imports.ballots import ImportBallots as ImportBallots
from plotledger.ledger.games.plot.imports.ballots import import_ballots as import_ballots
from plotledger.ledger.games.plot.imports.cast import CastImported as CastImported
from plotledger.ledger.games.plot.imports.cast import ImportCast as ImportCast
from plotledger.ledger.games.plot.imports.cast import import_cast as import_cast
from plotledger.ledger.games.plot.imports.rolls import ImportRolls as ImportRolls
from plotledger.ledger.games.plot.imports.rolls import RollsImported as RollsImported
from plotledger.ledger.games.plot.imports.rolls import import_rolls as import_rolls
