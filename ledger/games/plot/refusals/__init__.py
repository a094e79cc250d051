"""What the rules of the Plot game refuse."""

# ruff: noqa: F403
from plotledger.ledger.games.plot.refusals.ballots import *
from plotledger.ledger.games.plot.refusals.imports import *
from plotledger.ledger.games.plot.refusals.months import *
from plotledger.ledger.games.plot.refusals.rolls import *
from plotledger.ledger.games.plot.refusals.sheets import *
