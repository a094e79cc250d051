"""The GM's ways to put a Plot entry right from its page."""

from msgspec import UNSET
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import SessionHeld
from plotledger.data.games.plot import Feat, Rolled, StuntAttempted
from plotledger.ledger.games.plot import commands
from plotledger.ledger.table.forms import Answers, Field, Form, Link
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.typed_values import parse_d100
from plotledger.ledger.write.command import Command


def links(entry: Entry) -> list[Link]:
    if isinstance(entry.event, SessionHeld):
        return [Link("Reset its ballot box", "reset-box", {"session": entry.event.session})]
    correct = Link("Correct the die", "correct-die", {"entry": entry.original}, is_main=True)
    return [correct] * isinstance(entry.event, Feat)


def correct_die_form(seat: SeatView, arguments: Answers) -> Form:
    entry = seat.live(arguments.number("entry"))
    if not isinstance(feat := entry.event, Rolled | StuntAttempted):
        raise NotFound("roll")
    name = seat.view.name_of(feat.character)

    def command(answers: Answers) -> Command:
        die = answers.parsed("die", parse_d100) or 0
        made: commands.FeatCommand = commands.roll(name, die)
        if isinstance(feat, StuntAttempted):
            made = commands.stunt(name, feat.name, roll=die)
        spend = answers.number("spend") if answers.flag("spend") else UNSET
        return replace(made, spend=spend).using(
            replaces=entry.original, reason=answers.text("reason")
        )

    return Form(
        title=f"Correct entry {entry.original}",
        button="Correct it",
        command=command,
        about=[seat.pages.line(entry.original).text],
        fields=[
            Field("die", "The die really showed", "number"),
            Field("spend", "Plot spent on it", "number", default=[str(feat.spend)], optional=True),
            Field("reason", "Why?"),
        ],
        review=True,
        then="entry",
    )
