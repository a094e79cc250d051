"""What pools should give, and what each player's have given."""

from collections.abc import Iterator
from math import fsum

from msgspec import Struct
from msgspec.structs import astuple

from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.games.excelsior import odds as chances
from plotledger.ledger.games.excelsior.rolls import colour_of
from plotledger.ledger.read.view import View
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import counted
from plotledger.projections.games.excelsior import ExcelsiorCampaign

# Levels that are less likely than this would be shown as 0.00%.
LEAST_SHOWN = 0.00005


class PlayerLuck(Struct, frozen=True):
    """What a player's rolls gave, and what those pools give on average."""

    player: str
    count: int
    levels: int
    expected_levels: float
    fumbles: int
    expected_fumbles: float


class LuckReport(Report):
    players: list[PlayerLuck]

    def blocks(self) -> list[Block]:
        rows = [
            [f"{cell:.1f}" if isinstance(cell, float) else cell for cell in astuple(each)]
            for each in self.players
        ]
        table = Table(("Player", ">Rolls", ">Levels", ">Expected", ">Fumbles", ">Expected"), rows)
        return [table if rows else "Nobody has rolled yet."]


def dice(view: View) -> LuckReport:
    """Each player's levels and fumbles, beside what is expected."""
    found = []
    tallies, name = view.state(ExcelsiorCampaign).luck, view.campaign.player_names.now
    for player, luck in sorted(tallies.items(), key=lambda each: name(each[0])):
        levels, fumbles = map(float, chances.expected(luck))
        count = sum(luck.pools.values())
        found.append(PlayerLuck(name(player), count, luck.levels, levels, luck.fumbles, fumbles))
    return LuckReport(found)


class Odds(Report):
    # The pool, counting the Null Die.
    dice: int
    # For 0, 1, 2 and more levels: the chance of exactly that many, and the result that it is.
    levels: list[float]
    results: list[str]
    fumble: float

    def blocks(self) -> Iterator[Block]:
        rows = [
            (level, f"{chance:.2%}", f"{1 - fsum(self.levels[:level]):.2%}", self.results[level])
            for level, chance in enumerate(self.levels)
            if chance >= LEAST_SHOWN
        ]
        yield Heading(
            f"{counted(self.dice, 'die', 'dice')}: a rating of {self.dice - 1} and the Null Die"
        )
        yield Table((">Levels", ">Exactly", ">At least", "Result"), rows)
        yield f"Fumble: {self.fumble:.2%}"


def odds(dice: int, view: View | None = None) -> Odds:
    """The chances for a pool, with the colours of a campaign's rules or else of the game's own."""
    table = view.state(ExcelsiorCampaign).rule_table if view else ExcelsiorRules()
    levels = list(map(float, chances.levels(dice)))
    colours = (colour_of(level, table) for level in range(len(levels)))
    results = [f"{colour} +{shift}" if shift else colour for colour, shift in colours]
    return Odds(dice, levels, results, float(chances.fumble(dice)))
