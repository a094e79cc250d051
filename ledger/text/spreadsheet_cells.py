"""Text in a spreadsheet's cells, where it must not be run as a formula."""

import re

from plotledger.ledger.text.report import safe

FORMULA_NEXT = r'(?=[\s"]*[=+@-])'
# Where ; is the separator, a spreadsheet starts a cell after each one, even between quote marks.
FORMULA = re.compile(f"(?:^|(?<=;)){FORMULA_NEXT}")


def cell(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    return FORMULA.sub("'", safe(text))


def cell_text(cell: str) -> str:
    """The text that `cell` was given."""
    return re.sub(f"^'|(?<=;)'{FORMULA_NEXT}", "", cell)
