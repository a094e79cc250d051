"""Sessions by number, reading back through the months only as far as asked."""

from collections.abc import Mapping
from datetime import date

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, SessionHeld
from plotledger.ledger.book import Book
from plotledger.ledger.dates import month_of
from plotledger.ledger.errors import Refusal
from plotledger.projections.campaign import Character, Session


class Sessions:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._unread = list(book.months)
        # None marks a session that a draft has voided.
        self._known: dict[int, Session | None] = {}
        self._latest = {
            number: character.last_session
            for number, character in book.latest.characters.items()
            if character.last_session
        }
        self._stored: dict[str, dict[int, Session]] = {}
        self._stale = False
        self.issued = book.latest.sessions_issued

    def _read_back(self) -> None:
        for number, session in self._book.through(self._unread.pop()).sessions.items():
            self._known.setdefault(number, session)

    def __getitem__(self, number: int) -> Session:
        while number not in self._known and self._unread and 0 < number <= self.issued:
            self._read_back()
        if session := self._known.get(number):
            return session
        raise Refusal(f"There is no session {number}. See `plotledger log --kind session`.")

    def stored_on(self, day: date) -> dict[int, Session]:
        """A day's sessions as the book has them, whatever a draft has done since."""
        if (month := month_of(day)) not in self._stored:
            held = self._book.through(month).sessions if month in self._book.months else {}
            self._stored[month] = held
        return {number: each for number, each in self._stored[month].items() if each.on == day}

    def latest(self, character: CharacterId | None = None) -> int | None:
        """The number of the latest session by date: a character's, or anyone's."""
        if self._stale:
            while self._unread:
                self._read_back()
            self._latest, self._stale = {}, False
            for number, session in self._known.items():
                if session:
                    self._note(number, session)
        if character is None:
            found = max(self._latest.values(), default=None)
        else:
            found = self._latest.get(character)
        return found[1] if found else None

    def chosen(self, number: int | None) -> int:
        """The given session, else the latest."""
        if number is None and (number := self.latest()) is None:
            raise Refusal("There is no session yet. Record one with `plotledger session add`.")
        return number

    def add(self, entry: Entry, held: SessionHeld, cast: Mapping[CharacterId, Character]) -> None:
        players = {number: cast[number].player for number in held.characters if number in cast}
        session = Session(entry.original, entry.on, players, held.guests)
        self._known[held.session] = session
        self._note(held.session, session)
        self.issued = max(self.issued, held.session)

    def drop(self, number: int) -> None:
        self._known[number] = None
        self._stale |= any(latest == number for _, latest in self._latest.values())

    def _note(self, number: int, session: Session) -> None:
        played = (session.on, number)
        for character in session.players:
            self._latest[character] = max(self._latest.get(character, played), played)
