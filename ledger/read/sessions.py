"""Sessions by number, reading back through the months only as far as asked."""

from bisect import insort
from collections.abc import Mapping
from datetime import date

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, SessionHeld
from plotledger.ledger import refusals
from plotledger.ledger.read.history import History
from plotledger.ledger.text.dates import month_of
from plotledger.projections.campaign import Campaign, Character, Session


class Sessions:
    """The latest session is the latest that `campaign` knows of, or that `add` has been given."""

    def __init__(self, history: History, campaign: Campaign) -> None:
        self._history = history
        self._unread = list(history.months)
        # None marks a session that a draft has voided.
        self._known: dict[int, Session | None] = {}
        # Each character's sessions in order, by date and number. Some may since have been dropped.
        self._played = {
            number: [character.last_session]
            for number, character in campaign.characters.items()
            if character.last_session
        }
        self._stored: dict[str, dict[int, Session]] = {}
        # The numbers of the sessions noted on each day. Some may since have been dropped or moved.
        self._by_day: dict[date, set[int]] = {}
        self.issued = history.latest.sessions_issued

    def _read_back(self) -> None:
        for number, session in self._history.through(self._unread.pop()).sessions.items():
            if number not in self._known:
                self._note(number, session)

    def _read_all(self) -> None:
        while self._unread:
            self._read_back()

    def __getitem__(self, number: int) -> Session:
        if session := self.get(number):
            return session
        raise refusals.UnknownSession(number)

    def stored_on(self, day: date) -> dict[int, Session]:
        """A day's sessions as the book has them, whatever a draft has done since."""
        if (month := month_of(day)) not in self._stored:
            held = self._history.through(month).sessions if month in self._history.months else {}
            self._stored[month] = held
        return {number: each for number, each in self._stored[month].items() if each.on == day}

    def held_on(self, day: date) -> dict[int, Session]:
        """A day's sessions, with whatever a draft has done since."""
        stored = self.stored_on(day)
        numbers = sorted({*stored, *self._by_day.get(day, ())})
        found = {number: self._known.get(number, stored.get(number)) for number in numbers}
        return {number: each for number, each in found.items() if each and each.on == day}

    def days(self) -> list[date]:
        """Every day that has a session, in order."""
        self._read_all()
        return sorted({each.on for each in self._known.values() if each})

    def get(self, number: int) -> Session | None:
        while number not in self._known and self._unread and 0 < number <= self.issued:
            self._read_back()
        return self._known.get(number)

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
            self._read_all()
        return None

    def chosen(self, number: int | None) -> int:
        """The given session, else the latest."""
        if number is None and (number := self.latest()) is None:
            raise refusals.NoSession()
        return number

    def add(self, entry: Entry, held: SessionHeld, cast: Mapping[CharacterId, Character]) -> None:
        players = {number: cast[number].player_id for number in held.characters if number in cast}
        self._note(held.session, Session(entry.original, entry.on, players, held.guests))
        self.issued = max(self.issued, held.session)

    def drop(self, number: int) -> None:
        self._known[number] = None

    def _note(self, number: int, session: Session) -> None:
        self._known[number] = session
        self._by_day.setdefault(session.on, set()).add(number)
        for character in session.players:
            insort(self._played.setdefault(character, []), (session.on, number))
