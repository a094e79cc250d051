"""A form's way from a seat to the ledger: shown, reviewed, and written once."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.entries import BALLOT_BOX, Entry
from plotledger.data.events import Granted, Line, Spend, Transferred, Voided
from plotledger.data.inbox import Requested
from plotledger.data.private import Seat
from plotledger.ledger import reports
from plotledger.ledger.api import Ledger
from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.refusals import NearName
from plotledger.ledger.table import common_forms
from plotledger.ledger.table.forms import Answers, Field, Form
from plotledger.ledger.table.game_table import SeatCommand
from plotledger.ledger.table.moves import Move
from plotledger.ledger.table.prices import price_of
from plotledger.ledger.table.refusals import NotFound, NotYours
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.table.seats import GM_SIGNATURE
from plotledger.ledger.text.report import Block
from plotledger.ledger.text.typed_values import parse_int
from plotledger.ledger.write.receipt import Receipt
from plotledger.ledger.write.repeats import commit_key
from plotledger.projections.accounts import postings, total

# The names of the two answers that any form may be sent with.
INSIST, PRICE = "insist", "price"


def form_for(seat: SeatView, name: str, arguments: Answers) -> Form:
    table, role = seat.table, seat.seat.role
    shared = {**common_forms.FORMS, **table.forms}
    if not (make := {**shared, **common_forms.GM_FORMS, **table.gm_forms}.get(name)):
        raise NotFound("form")
    if role != "gm" and name not in (shared if role == "player" else table.guest_forms):
        raise NotYours()
    return make(seat, arguments)


def after_refusal(form: Form, refusal: NotAllowed) -> Form:
    """The form to show again. If a name looked like a slip, it gets a switch to insist on it."""
    if not isinstance(refusal, NearName):
        return form
    insist = Field(INSIST, f"{refusal.typed} is something new", "switch")
    return replace(form, fields=[*form.fields, insist])


def already_sent(seat: SeatView, key: str, after: int) -> MainEntry | None:
    """Ask this before `form_for`, which may refuse a form that has already done its work."""
    first = (history := seat.view.history).keyed(commit_key(key), after)
    return main_entry(history.commit_of(first.number)) if first else None


class MainEntry(Struct, frozen=True):
    """The entry that a commit was made for, and its character. Each is 0 if there is none."""

    number: int
    character: int


def main_entry(commit: list[Entry]) -> MainEntry:
    """The last typed entry, passing over the voids and bookkeeping that only make way for it."""
    own = [each for each in commit if not (each.automatic or each.author == BALLOT_BOX)]
    if not own:
        return MainEntry(0, 0)
    play = [each for each in own if not (isinstance(each.event, Voided) or each.event.bookkeeping)]
    main = play[-1] if play else own[0]
    return MainEntry(main.number, getattr(main.event, "character", 0))


def move_for(seat: SeatView, form: Form, answers: Answers) -> Move:
    """What a filled-in form asks for, at the price that it or its review showed."""
    answers.check(form.fields)
    price = answers.parsed(PRICE, parse_int) if form.review else form.price(answers)
    return Move(seat.seat, form.command(answers), price, new=answers.flag(INSIST))


def _author(seat: Seat) -> str:
    return GM_SIGNATURE if seat.role == "gm" else seat.name


class Review(Struct, frozen=True):
    """What sending a form would do."""

    price: tuple[Line, ...] = ()
    # What the form has to be sent with as `PRICE`. None if it buys nothing.
    cost: int | None = None
    # The balance afterwards, or once it is approved.
    left: int = 0
    # For a request, what is asked for.
    asks_for: str = ""
    # For the GM's correction, what else it would change.
    effects: Sequence[Block] = ()


def _after_grants(receipt: Receipt) -> list[str]:
    grants = (each for each in receipt.entries if isinstance(each.event, Granted | Transferred))
    changed = dict.fromkeys(each.character for entry in grants for each in postings(entry))
    return [f"{receipt.name_of(who)} would have {receipt.balances[who]}." for who in changed]


def review(ledger: Ledger, move: Move) -> Review:
    """A dry run. Its dice are never shown, so nobody can look at them and try again."""
    receipt = ledger.write(replace(move, price=None), author=_author(move.seat), dry_run=True)
    first = next(iter(receipt.entries), None)
    if not first or isinstance(move.wanted, SeatCommand):
        return Review()
    if first.replaces or not isinstance(first.event, Spend | Requested):
        report = reports.receipt(receipt)
        lines = [each.description for each in report.written]
        return Review(effects=[*lines, *_after_grants(receipt), *report.knock_on.blocks()])
    price, left = price_of(receipt.entries), receipt.balances[first.event.character]
    if isinstance(first.event, Requested):
        return Review(price, total(price), left - total(price), first.event.what)
    return Review(price, total(price), left)


def send(ledger: Ledger, form: Form, move: Move, key: str, after: int) -> Receipt:
    """Write it once. `key` and `after` are as in `Ledger.write`."""
    key = "" if form.secret else key
    return ledger.write(move, author=_author(move.seat), key=key, key_after=after)
