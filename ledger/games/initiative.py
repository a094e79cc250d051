"""The command that rolls initiative, in the games that have it."""

from plotledger.ledger.games.fights.commands import RollInitiative

roll_initiative = RollInitiative
