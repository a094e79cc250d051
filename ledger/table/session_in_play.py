"""The session that a GM is running: its date, its cast, and what others write meanwhile."""

from datetime import date

from plotledger.data.entries import Entry
from plotledger.data.events import SessionHeld
from plotledger.ledger import refusals
from plotledger.ledger.api import Ledger
from plotledger.ledger.read.catching_up import just_back_dated
from plotledger.ledger.read.clock import stamp_for
from plotledger.ledger.read.sessions import Sessions
from plotledger.ledger.reports.presenter import GameSheet, presenter_for
from plotledger.ledger.reports.wording import described_in
from plotledger.ledger.table.moves import tonight
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.words import cited, dated, marked
from plotledger.ledger.write.receipt import Receipt
from plotledger.projections.campaign import Character

# More new entries than this, as from an import, are counted and not listed.
MOST_NEWS = 50


class SessionInPlay:
    """It holds no ledger, so that its owner can open one anew after a fault."""

    def __init__(self, ledger: Ledger) -> None:
        if ledger.store.is_players_copy:
            raise refusals.ReadOnlyCopy()
        self.view = ledger.read()
        # None while there is no session, when entries get their usual date.
        self.number: int | None = None
        self.on: date | None = None
        # Whether a command that looks for the latest session finds this one.
        self.is_latest = True
        self.cast: dict[int, Character] = {}
        self.foes: dict[int, str] = {}
        # The session, each character's balance, and the state that each fighter is in.
        self.status: list[str] = []
        self._news: list[str] = []
        self._seen, self._own = self.view.history.last, set[int]()
        self._tonight: int | None = None
        self._read(ledger)
        # Reading the log loads what a write needs, which spares the first line that wait.
        ledger.follow(self._seen)

    def choose(self, ledger: Ledger, number: int) -> None:
        self.number, _ = self.view.session(number)
        self._read(ledger)

    def wrote(self, receipt: Receipt) -> None:
        """Note the GM's own write, which is no news. A session that it adds is now in play."""
        for entry in receipt.entries if receipt.seal else ():
            self._own.add(entry.number)
            if isinstance(entry.event, SessionHeld) and not entry.replaces:
                self.number = entry.event.session

    def refresh(self, ledger: Ledger) -> None:
        history = self.view.history
        if history.store is not ledger.store or history.last != ledger.store.last():
            self._read(ledger)

    @property
    def has_news(self) -> bool:
        return bool(self._news)

    def take_news(self) -> list[str]:
        """The lines that have not been shown yet."""
        news, self._news = self._news, []
        return news

    def character(self, name: str) -> str:
        """A full name. Those at the table are tried first, so that one letter is often enough."""
        return self.view.name_of(self.view.fighter(name, among=self.cast))

    def sheet(self, name: str) -> GameSheet:
        """A character's, or that of a foe who is in a fight."""
        who = self.view.fighter(name, among=self.cast)
        if (foe := self.view.foes.known.get(who)) and not foe.session:
            raise refusals.NotInFight(foe.name, self.on or self.view.as_of)
        return presenter_for(self.view.game.name).sheet(self.view, who)

    def dating(self) -> str:
        if self.number:
            return f"This is session {self.number}, and entries are dated {self.on}."
        return "There is no session tonight, so entries are dated today."

    def _read(self, ledger: Ledger) -> None:
        ledger.hold_recent_months()
        self.view = ledger.read()
        self._read_news(ledger)
        was, campaign = self.on, self.view.campaign
        sessions = Sessions(self.view.history, campaign)
        self._settle_on_session(sessions, ledger)
        held = sessions[self.number] if self.number else None
        self.on, self.is_latest = held.on if held else None, self.number == sessions.latest()
        self.cast = {
            who: each
            for who, each in campaign.characters.items()
            if (who in held.players if held else not each.retired)
        }
        foes = campaign.foes.items()
        self.foes = {who: each.name for who, each in foes if each.session == self.number}
        if self.status and self.on != was:
            self._news.append(self.dating())
        waiting = sum(not each.answer for each in campaign.inbox.values())
        self.status = [
            f"Session {self.number}, {self.on}" if held else "No session",
            *map(self._status_of, [*self.cast, *self.foes]),
            *[f"{waiting} in the inbox"] * bool(waiting),
        ]

    def _status_of(self, who: int) -> str:
        campaign, fights = self.view.campaign, presenter_for(self.view.game.name).fights
        state = ", ".join(fights.state(campaign, who)) if fights else ""
        balance = f" {campaign.accounts[who].balance}" if who in self.cast else ""
        return marked(campaign.name_of(who) + balance, {state: state})

    def _settle_on_session(self, sessions: Sessions, ledger: Ledger) -> None:
        history = self.view.history
        stamp, closed = stamp_for(history, ledger.now()), history.latest.closed_through
        latest = next(reversed(tonight(sessions, stamp, closed)), None)
        # A session that has just begun, as from the GM's phone, takes over.
        has_begun = latest and latest > max(self._tonight or 0, self.number or 0)
        if has_begun or not (self.number and sessions.get(self.number)):
            late = just_back_dated(history, sessions, stamp.recorded_at)
            is_open = late and month_of(sessions[late].on) > closed
            self.number = latest or (late if is_open else None)
        self._tonight = latest

    def _read_news(self, ledger: Ledger) -> None:
        last = self.view.history.last
        new = [each for each in range(self._seen + 1, last + 1) if each not in self._own]
        if len(new) > MOST_NEWS:
            self._news.append(f"Others wrote {cited(new)}.")
        else:
            entries = (each.entry for number in new for each in ledger.follow(number - 1, 1))
            self._news += map(self._line, entries)
        self._seen, self._own = last, set()

    def _line(self, entry: Entry) -> str:
        line = f"#{entry.number}  {dated(entry.on)}  {described_in(self.view, entry)}"
        return f"{line} [by {entry.author}]"
