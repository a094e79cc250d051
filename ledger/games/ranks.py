"""Rank numbers, under a rule table that has the Universal Table's `ranks.*` rows."""

import re
from bisect import bisect_right

from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.universal_table import COLUMNS, SHIFT_Z, column_named, is_column
from plotledger.projections.campaign import Rules

Rank = int | str


def column_of(number: int, rules: Rules) -> int:
    return max(0, bisect_right(rules["ranks.lowest"], number) - 1)


def rank_name(number: int, rules: Rules) -> str:
    column = COLUMNS[column_of(number, rules)]
    return column if column.endswith(f" {number}") else f"{column} {number}"


def is_number(rank: Rank) -> bool:
    return re.fullmatch(r"[+-]?[0-9]{1,10}", str(rank).strip()) is not None


def _without_name(rank: Rank, rules: Rules) -> Rank:
    """The number in a rank written as a sheet has it: Remarkable 30, Rm(30) or Rm/30."""
    both = re.fullmatch(r"(.{1,20}?)[ (/]{1,2}([0-9]{1,4})\)?", str(rank).strip())
    if not (both and is_column(both[1])):
        return rank
    if (column := column_of(int(both[2]), rules)) != column_named(both[1]):
        raise Refusal(f"{both[2]} is {COLUMNS[column]}, not {both[1]}. Give the right one alone.")
    return both[2]


def rank_number(rank: Rank, rules: Rules) -> int:
    """A number as typed, or the standard number of a name or abbreviation."""
    standard: tuple[int, ...] = rules["ranks.standard"]
    if not is_number(rank := _without_name(rank, rules)):
        column = column_named(str(rank))
        if column >= len(standard):
            raise Refusal(
                f"{COLUMNS[column]} has no number, and this needs one. Give another rank."
            )
        return standard[column]
    number = int(rank)
    if number < 0 or (column_of(number, rules) > SHIFT_Z and number not in standard):
        raise Refusal(f"{number} is not a rank. Give 0 to 999, 1000, 3000 or 5000, or a name.")
    return number


def column_for(rank: Rank, rules: Rules) -> int:
    if is_number(rank := _without_name(rank, rules)):
        return column_of(rank_number(rank, rules), rules)
    return column_named(str(rank))
