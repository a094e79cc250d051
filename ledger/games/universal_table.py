"""The column names and colours of Marvel Super Heroes, which two of the games build on."""

import re

from plotledger.ledger.text.names import find, folded

COLOURS = ("White", "Green", "Yellow", "Red")
SHORT_NAMES = {
    "Shift 0": "Sh0",
    "Feeble": "Fe",
    "Poor": "Pr",
    "Typical": "Ty",
    "Good": "Gd",
    "Excellent": "Ex",
    "Remarkable": "Rm",
    "Incredible": "In",
    "Amazing": "Am",
    "Monstrous": "Mn",
    "Unearthly": "Un",
    "Shift X": "ShX",
    "Shift Y": "ShY",
    "Shift Z": "ShZ",
    "Class 1000": "CL1000",
    "Class 3000": "CL3000",
    "Class 5000": "CL5000",
    "Beyond": "B",
}
COLUMNS = tuple(SHORT_NAMES)
SHIFT_Z = COLUMNS.index("Shift Z")
NAME_AND_NUMBER = re.compile(r"([^\W\d].{0,19}?) ?[-/(\[]? ?([0-9]{1,10}) ?[)\]]?")


def _spelling(name: str) -> str:
    """Sheets have Shift-X, Class1000 and CL 1000 too."""
    return folded(name).replace(" ", "").replace("-", "")


_BY_NAME = {
    _spelling(name): column for column, pair in enumerate(SHORT_NAMES.items()) for name in pair
}


def name_and_number(rank: str) -> tuple[str, int | None]:
    """The parts of Rm30, Rm (30) or Remarkable 30. In Sh0 or CL1000 the digits are the name's."""
    both = NAME_AND_NUMBER.fullmatch(" ".join(rank.split()))
    return (both[1], int(both[2])) if both and _spelling(rank) not in _BY_NAME else (rank, None)


def is_column(rank: str) -> bool:
    """Whether it names a column in full or for short, with a number or without."""
    return _spelling(name_and_number(rank)[0]) in _BY_NAME


def column_named(name: str) -> int:
    if _spelling(name) not in _BY_NAME:
        name = find(name, COLUMNS, "rank")
    return _BY_NAME[_spelling(name)]


def shifted(column: int, shift: int) -> int:
    """Shifts stop at Shift 0 and Shift Z, and the Class columns do not move."""
    return column if column > SHIFT_Z else max(0, min(SHIFT_Z, column + shift))
