"""What each player's pools have given, beside what such pools give on average."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import astuple

from plotledger.ledger.games.excelsior.odds import MISS, SIX, fumble
from plotledger.ledger.read.view import View
from plotledger.ledger.text.report import Block, Report, Table
from plotledger.projections.games.excelsior import ExcelsiorCampaign, Luck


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


def _expected(luck: Luck) -> tuple[Fraction, Fraction]:
    """The levels and fumbles that a player's pools give on average."""
    pools = luck.pools.items()
    return (
        sum((count * ((size - 1) * SIX + SIX / MISS) for size, count in pools), Fraction()),
        sum((count * fumble(size) for size, count in pools), Fraction()),
    )


def dice(view: View) -> LuckReport:
    """Each player's levels and fumbles, beside what is expected."""
    found = []
    tallies, name = view.state(ExcelsiorCampaign).luck, view.campaign.player_names.now
    for player, luck in sorted(tallies.items(), key=lambda each: name(each[0])):
        levels, fumbles = map(float, _expected(luck))
        count = sum(luck.pools.values())
        found.append(PlayerLuck(name(player), count, luck.levels, levels, luck.fumbles, fumbles))
    return LuckReport(found)
