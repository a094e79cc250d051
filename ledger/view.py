"""The campaign as of one date, as it was known at one moment."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from typing import TypeVar

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Joined
from plotledger.ledger.book import Book
from plotledger.ledger.dates import last_day, month_of
from plotledger.ledger.errors import Refusal
from plotledger.ledger.lookup import find_character
from plotledger.ledger.names import same
from plotledger.ledger.sessions import Sessions
from plotledger.projections.campaign import Campaign, HouseRule, Session
from plotledger.projections.statements import StatementRow, statements

C = TypeVar("C", bound=Campaign)


class View:
    def __init__(self, book: Book, as_of: date | None, today: date) -> None:
        self.book, self.game = book, book.game
        self.as_of = as_of or today
        # Whether a date was asked for. Without one, coming house rules are listed too.
        self.dated = as_of is not None

    @cached_property
    def campaign(self) -> Campaign:
        return self.book.at(self.as_of)

    def state(self, kind: type[C]) -> C:
        """The campaign with its game's own projections."""
        if not isinstance(self.campaign, kind):
            raise Refusal(f"This ledger plays {self.game.title}, which has no such report.")
        return self.campaign

    def at(self, day: date) -> "View":
        return View(self.book, day, day)

    def through(self, month: str) -> "View":
        """The view at a month's end, or at this view's date if that is earlier."""
        return self.at(min(self.as_of, last_day(month)))

    def months(self) -> list[str]:
        """Every calendar month from the first entry's to the last entry's, up to this date."""
        used = [
            month for month in self.book.months if month_of(START) < month <= month_of(self.as_of)
        ]
        months = used[:1] or [month_of(self.as_of)]
        while used and months[-1] < used[-1]:
            months.append(month_of(last_day(months[-1]) + timedelta(days=1)))
        return months

    @property
    def seal(self) -> str:
        return self.book.seal(self.book.last)

    def timeline(self, since: str = "") -> Iterator[Entry]:
        return self.book.timeline(self.as_of, since)

    def character(self, name: str) -> CharacterId:
        """Find a character by any name that they have had."""
        # A name may have passed to a newcomer since this date.
        then = {character.name: number for number, character in self.campaign.characters.items()}
        if found := same(name, then):
            return then[found]
        number = find_character(name, self.book.latest.characters)
        if number not in self.campaign.characters:
            raise Refusal(
                f"{self.name_of(number)} had not joined by {self.as_of}. Use a later date."
            )
        return number

    def name_of(self, character: CharacterId) -> str:
        for campaign in self.campaign, self.book.latest:
            if character in campaign.characters:
                return campaign.name_of(character)
        voided = self.book.entry(character).event
        return voided.name if isinstance(voided, Joined) else f"#{character}"

    def session(self, number: int | None = None) -> tuple[int, Session]:
        """A session by number, or the latest by this date."""
        played = [
            each.last_session for each in self.campaign.characters.values() if each.last_session
        ]
        if number is None and not played:
            raise Refusal("There is no session yet. Record one with `plotledger session add`.")
        number = max(played)[1] if number is None else number
        if (held := Sessions(self.book)[number]).on > self.as_of:
            raise Refusal(f"Session {number} was on {held.on}. Use a later --as-of.")
        return number, held

    def statement(self, name: str) -> list[StatementRow]:
        character = self.character(name)
        return statements(self.timeline(), only=character)[character]

    def coming_rules(self) -> list[HouseRule]:
        return [rule for rule in self.book.latest.house_rules.values() if rule[0] > self.as_of]
