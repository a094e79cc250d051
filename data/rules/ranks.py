"""The Universal Table of Marvel Super Heroes, on which two of the games build."""

from typing import Annotated

from plotledger.data.rules.table import About, Group

# One number for each column, from Shift 0.
_LOWEST = (0, 1, 3, 5, 8, 16, 26, 36, 46, 63, 88, 126, 176, 351, 1000, 3000, 5000)
_STANDARD = (0, 2, 4, 6, 10, 20, 30, 40, 50, 75, 100, 150, 200, 500, 1000, 3000, 5000)
_GREEN = (66, 61, 56, 51, 46, 41, 36, 31, 26, 21, 16, 11, 7, 4, 2, 2, 2, 2)
_YELLOW = (95, 91, 86, 81, 76, 71, 66, 61, 56, 51, 46, 41, 41, 36, 36, 31, 26, 21)
_RED = (100, 100, 100, 98, 98, 95, 95, 91, 91, 86, 86, 81, 81, 76, 76, 71, 66, 61)


class Ranks(Group, frozen=True):
    """Which rank numbers belong to which column."""

    lowest: Annotated[
        tuple[int, ...], About("Each column's lowest number, from Shift 0", ascending=True)
    ] = _LOWEST
    standard: Annotated[tuple[int, ...], About("Each column's standard number", ascending=True)] = (
        _STANDARD
    )


class RanksAndColours(Ranks, frozen=True):
    """The columns, and the colour of a d100 on each."""

    default: Annotated[int, About("Abilities and Resources left off a sheet", most=999)] = 6
    green: Annotated[tuple[int, ...], About("Each column's lowest Green roll")] = _GREEN
    yellow: Annotated[tuple[int, ...], About("Each column's lowest Yellow roll")] = _YELLOW
    red: Annotated[tuple[int, ...], About("Each column's lowest Red roll")] = _RED
