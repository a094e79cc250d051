"""Sessions by number, reading back through the months only as far as asked."""

from bisect import insort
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
        # Each character's sessions in order, by date and number. Some may since have been dropped.
        self._played = {
            number: [character.last_session]
            for number, character in book.latest.characters.items()
            if character.last_session
        }
        self._stored: dict[str, dict[int, Session]] = {}
        self.issued = book.latest.sessions_issued

    def _read_back(self) -> None:
        for number, session in self._book.through(self._unread.pop()).sessions.items():
            if number not in self._known:
                self._note(number, session)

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
        cast = list(self._played) if character is None else [character]
        found = max(filter(None, map(self._last_played, cast)), default=None)
        return found[1] if found else None

    def _last_played(self, character: CharacterId) -> tuple[date, int] | None:
        played = self._played.get(character, [])
        while played:
            day, number = played[-1]
            held = self._known.get(number)
            if number not in self._known or (held and held.on == day and character in held.players):
                return day, number
            played.pop()
            while self._unread:
                self._read_back()
        return None

    def chosen(self, number: int | None) -> int:
        """The given session, else the latest."""
        if number is None and (number := self.latest()) is None:
            raise Refusal("There is no session yet. Record one with `plotledger session add`.")
        return number

    def add(self, entry: Entry, held: SessionHeld, cast: Mapping[CharacterId, Character]) -> None:
        players = {number: cast[number].player for number in held.characters if number in cast}
        self._note(held.session, Session(entry.original, entry.on, players, held.guests))
        self.issued = max(self.issued, held.session)

    def drop(self, number: int) -> None:
        self._known[number] = None

    def _note(self, number: int, session: Session) -> None:
        self._known[number] = session
        for character in session.players:
            insort(self._played.setdefault(character, []), (session.on, number))
