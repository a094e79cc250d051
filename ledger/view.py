"""The campaign as of one date, as it was known at one moment."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from typing import TypeVar

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Joined, RuleSet
from plotledger.ledger.book import Book
from plotledger.ledger.dates import last_day, month_of
from plotledger.ledger.errors import Refusal
from plotledger.ledger.lookup import Versions, find_character, is_move
from plotledger.ledger.names import same
from plotledger.ledger.sessions import Sessions
from plotledger.ledger.timeline import timeline
from plotledger.projections.campaign import Campaign, HouseRule, Session
from plotledger.projections.statements import StatementRow, last_change, purpose_of, statements

C = TypeVar("C", bound=Campaign)


class View:
    def __init__(self, book: Book, as_of: date | None, today: date) -> None:
        self.book, self.game = book, book.game
        self.as_of = as_of or today
        # Whether a date was asked for. Without one, coming house rules are listed too.
        self.dated = as_of is not None
        self.versions = Versions(book)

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

    def _is_played(self, month: str) -> bool:
        """Voided entries, house rules and a close that paid nobody do not make a month of play."""
        events = (entry.event for entry in timeline(self.book.page(month), self.as_of))
        return any(not isinstance(each, RuleSet) and getattr(each, "payouts", 1) for each in events)

    def months(self) -> list[str]:
        """Every calendar month from the first of play to the last, up to this date."""
        used = [
            month for month in self.book.months if month_of(START) < month <= month_of(self.as_of)
        ]
        if not (first := next(filter(self._is_played, used), None)):
            return [month_of(self.as_of)]
        months, last = [first], next(filter(self._is_played, reversed(used)))
        while months[-1] < last:
            months.append(month_of(last_day(months[-1]) + timedelta(days=1)))
        return months

    @property
    def seal(self) -> str:
        return self.book.last_seal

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
        return self.statements(only=character)[character]

    def statements(self, only: CharacterId | None = None) -> dict[CharacterId, list[StatementRow]]:
        """Each character's rows, with the version that last made a difference to each."""
        versions = defaultdict[int, list[Entry]](list)

        def entries() -> Iterator[Entry]:
            for month in (month for month in self.book.months if month <= month_of(self.as_of)):
                page = self.book.page(month)
                corrected = {entry.replaces for entry in page}
                for entry in page if corrected != {0} else ():
                    if entry.original in corrected:
                        versions[entry.original].append(entry)
                yield from timeline(page, self.as_of)

        found = statements(entries(), only)
        for character, rows in found.items():
            for row in (row for row in rows if row.entry.replaces):
                known = versions[row.entry.original]
                if known[0].replaces or any(map(is_move, known)):
                    known = self.versions.of(row.entry.original)
                row.changed_by = last_change(known, character)
        return found

    def purpose(self, entry: Entry) -> str:
        """What a grant or a story change was for, which the reason for correcting it is not."""
        if not (entry.event.needs_reason and entry.replaces):
            return entry.reason
        versions = self.versions.of(entry.replaces)
        return purpose_of([each for each in versions if each.number <= entry.number])

    def coming_rules(self) -> list[HouseRule]:
        return [rule for rule in self.book.latest.house_rules.values() if rule[0] > self.as_of]
