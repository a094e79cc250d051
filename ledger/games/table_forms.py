"""The forms that several games, but not all, have at the table."""

from collections.abc import Sequence

from plotledger.ledger import commands
from plotledger.ledger.table.common_forms import purchase_form
from plotledger.ledger.table.forms import Answers, Field, Form, Link
from plotledger.ledger.table.game_table import Wish
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.typed_values import parse_ints
from plotledger.ledger.write.command import Command

SPEND = Link("Something else", "spend", detail="At a price that the GM has named")
EARNED = {"Earned": "All that a character has been given, whatever has been spent since."}


def dice_field(*, folded: bool = False) -> Field:
    hint = "Each face, such as 6 2 4. Leave it empty, and they are rolled for you."
    return Field("dice", "Your own dice", hint=hint, optional=True, folded=folded)


def typed_dice(answers: Answers, name: str = "dice") -> Sequence[int] | None:
    return answers.parsed(name, parse_ints)


def spend_wish(command: Command) -> Wish | None:
    return Wish(command.purpose) if isinstance(command, commands.SpendOn) else None


def spend_form(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    return purchase_form(
        f"Spend {name}'s {seat.view.game.currency}",
        lambda answers: commands.spend(name, answers.number("amount"), answers.text("purpose")),
        Field("purpose", "What on?"),
        Field("amount", "How much?", "number"),
    )
