"""Checking the chain, and deciding stored entries again."""

from collections.abc import Callable, Iterable
from datetime import date

from msgspec import Struct, field

from plotledger.data.entries import Entry
from plotledger.ledger.book import Book
from plotledger.ledger.chain import checked_seal
from plotledger.ledger.dates import month_of
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.store.base import CHUNK
from plotledger.ledger.timeline import turn_to
from plotledger.projections.accounts import debts
from plotledger.projections.campaign import Campaign


class Problem(Struct, frozen=True):
    number: int
    cause: str
    # Set when the rules give another outcome than the one issued.
    actual: Entry | None = None
    expected: Entry | None = None


class Verdict(Struct):
    entries: int
    seal: str
    problem: Problem | None = None
    debts: dict[str, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return self.problem is None


def _no_dice(_sides: int) -> int:
    raise Refusal("Its stored draw is missing, or names someone who did not play.")


def recheck(book: Book, campaign: Campaign, entries: Iterable[Entry]) -> Problem | None:
    """Fold entries as the rules decide them, up to the first that was issued otherwise."""
    moment = Moment(book.head, book.game.name, _no_dice, withheld=book.store.withheld)
    for actual, expected in book.game.decide(campaign, entries, moment):
        if isinstance(expected, Refusal):
            return Problem(actual.number, f"the rules do not allow it. {expected}")
        return Problem(actual.number, "the rules give another outcome", actual, expected)
    return None


def check_chain(book: Book) -> None:
    """Read in order of number, so as to raise for the first damaged entry."""
    for first in range(1, book.last + 1, CHUNK):
        book.span(first, min(first + CHUNK - 1, book.last))


def _check_filing(page: list[Entry]) -> None:
    for entry in page:
        corrects = entry.replaces and not (0 < entry.replaces < entry.number and entry.reason)
        if corrects or entry.commit < entry.number:
            raise Damaged(entry.number, "its commit or correction is not a possible one")


def _check_seal(book: Book, number: int, seal: str) -> Problem | None:
    if number > book.last:
        return Problem(
            book.last + 1,
            f"the seal is for entry {number}, but the ledger ends at {book.last}: "
            f"its tail is cut off, {number - book.last} short",
        )
    if (actual := book.seal(number)) != seal:
        return Problem(
            number, f"history up to here was rewritten: expected {seal}, actual {actual}"
        )
    return None


def verify(
    book: Book,
    seals: Iterable[str] = (),
    as_of: date | None = None,
    advance: Callable[[int], object] = lambda _: None,
) -> Verdict:
    """Check every hash, and decide every live entry up to a date again. Reads no snapshot."""
    wanted = [checked_seal(seal) for seal in seals]
    verdict = Verdict(book.last, book.seal(book.last))
    campaign, seen, until = book.game.state(), 0, as_of or date.max
    try:
        try:
            for month in book.months:
                page = book.page(month)
                _check_filing(page)
                seen += len(page)
                if verdict.ok and month <= month_of(until):
                    verdict.problem = recheck(book, campaign, turn_to(campaign, month, page, until))
                advance(len(page))
            if seen != book.last:
                raise Damaged(book.last, f"only {seen} entries are filed under their months")
        except Damaged:
            check_chain(book)
            raise
    except Damaged as damage:
        verdict.problem = Problem(damage.number, damage.problem)
        return verdict
    broken = filter(None, (_check_seal(book, *seal) for seal in sorted(wanted)))
    verdict.problem = verdict.problem or next(broken, None)
    verdict.debts = debts(campaign)
    verdict.names = {number: character.name for number, character in campaign.characters.items()}
    return verdict
