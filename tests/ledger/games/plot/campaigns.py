"""What the Plot game's tests set up, and the figures that they read."""

from datetime import date

from plotledger.ledger import commands as shared
from plotledger.ledger import reports as shared_reports
from plotledger.ledger.games.plot import commands, reports

FEBRUARY = date(2026, 2, 1)
THREES = (3, 3, 3)


def character(name, **sheet):
    """By default A is played by PA."""
    return commands.add_character(commands.OpeningSheet(name, **{"player": f"P{name}"} | sheet))


def cast(names):
    return shared.together(map(character, names))


def rate(name, producer, *peers):
    return commands.rate(name, producer=producer, peers=peers)


def session(guests=0, **ballots):
    """A session of these characters, each with the Producer's ballot and then any peers'."""
    ratings = (rate(name, *each) for name, each in ballots.items())
    return shared.together([shared.add_session(*ballots, guests=guests), *ratings])


def played(names):
    """A session in which the Producer gave everyone threes, and no peer voted."""
    return session(**dict.fromkeys(names, (THREES,)))


def sheet(game, name="A"):
    return shared_reports.sheet(game.view(), name).own


def stunts(game):
    return reports.stunts(game.view()).stunts


def standings(game):
    rows = shared_reports.standings(game.view()).characters
    return {row.name: (row.balance, row.net_worth) for row in rows}


def dice(game):
    return {row.player: (row.count, row.sum) for row in reports.dice(game.view()).players}


def payouts(game, column, month="2026-01"):
    rows = reports.month(game.view(), month).payouts
    return {row.character: getattr(row, column) for row in rows}


def paid_for(game, line, month="2026-01"):
    """What each character who has this line in their payout got for it."""
    found = payouts(game, "lines", month)
    return {name: lines[line] for name, lines in found.items() if line in lines}
