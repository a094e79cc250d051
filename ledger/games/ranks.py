"""Rank numbers, and the columns of the Universal Table that they belong to."""

import re
from bisect import bisect_right

from plotledger.data.rules.ranks import Ranks
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.universal_table import COLUMNS, SHIFT_Z, column_named, name_and_number

# A number, a column's name, or both, such as 30, "Remarkable" or "Rm30".
Rank = int | str


def column_of(number: int, ranks: Ranks) -> int:
    return max(0, bisect_right(ranks.lowest, number) - 1)


def rank_name(number: int, ranks: Ranks) -> str:
    column = COLUMNS[column_of(number, ranks)]
    return column if column.endswith(f" {number}") else f"{column} {number}"


def is_number(rank: Rank) -> bool:
    return re.fullmatch(r"[+-]?[0-9]{1,10}", str(rank).strip()) is not None


def _numbers_of(column: int, ranks: Ranks) -> str:
    if column >= len(ranks.lowest):
        return "has no number"
    lowest = ranks.lowest[column]
    highest = ranks.lowest[column + 1] - 1 if column <= SHIFT_Z else lowest
    return f"is {lowest} to {highest}" if highest > lowest else f"is only {lowest}"


def _without_name(rank: Rank, ranks: Ranks) -> Rank:
    """Reduce a rank such as Rm30 to its number, and refuse it if the two parts disagree."""
    name, number = name_and_number(str(rank))
    if number is None:
        return rank
    column, named = column_of(rank_number(number, ranks), ranks), column_named(name)
    if column != named:
        raise BadValue(
            f"{number} is {COLUMNS[column]}, not {COLUMNS[named]}, which "
            f"{_numbers_of(named, ranks)}. Give the right one alone."
        )
    return number


def rank_number(rank: Rank, ranks: Ranks) -> int:
    """A number as typed, or the standard number of a name or abbreviation."""
    standard = ranks.standard
    if not is_number(rank := _without_name(rank, ranks)):
        column = column_named(str(rank))
        if column >= len(standard):
            raise BadValue(
                f"{COLUMNS[column]} has no number, and this needs one. Give another rank."
            )
        return standard[column]
    number = int(rank)
    if number < 0 or (column_of(number, ranks) > SHIFT_Z and number not in standard):
        raise BadValue(f"{number} is not a rank. Give 0 to 999, 1000, 3000 or 5000, or a name.")
    return number


def column_for(rank: Rank, ranks: Ranks) -> int:
    if is_number(rank := _without_name(rank, ranks)):
        return column_of(rank_number(rank, ranks), ranks)
    return column_named(str(rank))
