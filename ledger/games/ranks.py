"""Rank numbers, and the columns of the Universal Table that they belong to."""

import re
from bisect import bisect_right

from plotledger.data.rules.ranks import Ranks
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.universal_table import COLUMNS, SHIFT_Z, column_named, is_column

# A number, a column's name, or both, such as 30, "Remarkable" or "Rm(30)".
Rank = int | str


def column_of(number: int, ranks: Ranks) -> int:
    return max(0, bisect_right(ranks.lowest, number) - 1)


def rank_name(number: int, ranks: Ranks) -> str:
    column = COLUMNS[column_of(number, ranks)]
    return column if column.endswith(f" {number}") else f"{column} {number}"


def is_number(rank: Rank) -> bool:
    return re.fullmatch(r"[+-]?[0-9]{1,10}", str(rank).strip()) is not None


def _without_name(rank: Rank, ranks: Ranks) -> Rank:
    """The number in a rank written as a sheet has it: Remarkable 30, Rm(30) or Rm/30."""
    both = re.fullmatch(r"(.{1,20}?)[ (/]{1,2}([0-9]{1,4})\)?", str(rank).strip())
    if not (both and is_column(both[1])):
        return rank
    if (column := column_of(int(both[2]), ranks)) != column_named(both[1]):
        raise BadValue(f"{both[2]} is {COLUMNS[column]}, not {both[1]}. Give the right one alone.")
    return both[2]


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
