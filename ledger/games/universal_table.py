"""The column names and colours of Marvel Super Heroes, which two of the games build on."""

from plotledger.ledger.text.names import find, same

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
_BY_NAME = {name: column for column, pair in enumerate(SHORT_NAMES.items()) for name in pair}


def is_column(name: str) -> bool:
    return same(name, _BY_NAME) is not None


def column_named(name: str) -> int:
    return _BY_NAME[same(name, _BY_NAME) or find(name, COLUMNS, "rank")]


def shifted(column: int, shift: int) -> int:
    """Shifts stop at Shift 0 and Shift Z, and the Class columns do not move."""
    return column if column > SHIFT_Z else max(0, min(SHIFT_Z, column + shift))
