"""A character as a file, to move to another campaign."""

from plotledger.ledger.errors import BadValue
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import SheetFile, presenter_for


def sheet_file(view: View, character: str) -> SheetFile:
    """A character as TOML, in a game that can add one from such a file."""
    if not (write := presenter_for(view.game.name).sheet_file):
        raise BadValue(
            f"This ledger plays {view.game.title}, which cannot add a character from a TOML "
            "sheet, and so prints none."
        )
    return write(view, view.character(character))
