"""A commit in the making.

Commands only add events here. Nothing is decided until `settle` walks the timeline, once, so a
batch costs the same in whatever order its dates come.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from datetime import date

from msgspec.structs import replace

from plotledger.data.entries import START, Ballots, Entry
from plotledger.data.events import (
    CharacterId,
    Closing,
    Event,
    HandedOver,
    Joined,
    OfSession,
    Renamed,
    RuleSet,
    SessionHeld,
    Voided,
    family_of,
    kind_of,
)
from plotledger.ledger.book import Book
from plotledger.ledger.clock import Stamp
from plotledger.ledger.command import Command
from plotledger.ledger.dates import YEARS, month_of
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Dice
from plotledger.ledger.lookup import Versions, find_character
from plotledger.ledger.names import same
from plotledger.ledger.rules import checked_rule
from plotledger.ledger.sessions import Sessions
from plotledger.ledger.timeline import Position, position
from plotledger.projections import roster
from plotledger.projections.campaign import Rules

NOWHERE: Position = (date.max, 0, 0)
# A commit is held in memory whole, and this many entries fit in 2 GB.
MOST_ENTRIES = 500_000


def check_size(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(f"One commit holds at most {MOST_ENTRIES:,} entries. Split it up.")


def _name_in(event: Event) -> str:
    return getattr(event, "name", "") or getattr(event, "trait", "")


class Draft:
    def __init__(self, book: Book, author: str, stamp: Stamp, dice: Dice) -> None:
        self.book, self.author, self.dice = book, author, dice
        self.stamp, self.today = stamp, stamp.today
        self.entries: list[Entry] = []
        self.commands: dict[int, Command] = {}
        self.command = Command(lambda _: None)
        # The stored version of each entry that this draft corrects.
        self.superseded: dict[int, Entry] = {}
        # The numbers of the entries that only bring an earlier version back.
        self.reinstated: set[int] = set()
        # By entry, its event before and after each restatement that is being undone, latest first.
        self.undone: dict[int, list[tuple[Event, Event]]] = {}
        # Everything from here on is decided again.
        self.earliest = NOWHERE
        # Why entries are restated, if no staged entry gives a reason.
        self.cause = "A back-dated entry"
        # Closed months that gain a session, and so may need paying.
        self.reopened: set[str] = set()
        self.closed_through = book.latest.closed_through
        self.characters = deepcopy(book.latest.characters)
        self.sessions = Sessions(book)
        self.stored = Versions(book)
        self._staged: dict[int, list[Entry]] = {}
        self._days: dict[date, list[int]] = {}
        self._house_rules = dict(book.latest.house_rules)
        self._found: dict[str, CharacterId] = {}

    def run(self, command: Command) -> object:
        outer, self.command = self.command, command
        try:
            return command.stage(self)
        except Refusal as refusal:
            raise command.refusal(refusal) from refusal
        finally:
            self.command = outer

    def character(self, name: str) -> CharacterId:
        if name not in self._found:
            self._found[name] = find_character(name, self.characters)
        return self._found[name]

    def rules(self, day: date | None = None) -> Rules:
        """The rules in force on a date, by default the one that the command's entry will have."""
        old, known = self.replaced(), self._house_rules
        day = day or self.command.on or (old.on if old else self.today)
        if old and day == START:
            # An entry from the start took its defaults from the rules as they were then.
            day = old.recorded_at.astimezone(self.book.zone).date()
            known = {number: rule for number, rule in known.items() if number < old.original}
        changes = sorted(
            (since, number, key, value) for number, (since, key, value) in known.items()
        )
        in_force = {key: value for since, _, key, value in changes if since <= day}
        return self.book.latest.opening_rules | in_force

    def reason_or(self, routine: str, day: date) -> str:
        """The user's reason; else, in an open month, one for a replacement that is no mistake."""
        return self.command.reason or (routine if month_of(day) > self.closed_through else "")

    def entry(self, number: int) -> Entry:
        index = number - self.book.last - 1
        return self.entries[index] if 0 <= index < len(self.entries) else self.book.entry(number)

    def versions(self, number: int) -> list[Entry]:
        original = self.entry(number).original
        stored = self.stored.of(original) if original <= self.book.last else []
        return stored + self._staged.get(original, [])

    def latest_in(self, month: str) -> Iterator[Entry]:
        """The latest version, perhaps a void, of every entry that a month has held."""
        staged = [
            number
            for day, numbers in self._days.items()
            if month_of(day) == month
            for number in numbers
        ]
        stored = self.stored.page(month)
        for original in dict.fromkeys([*stored, *staged]):
            yield (self._staged.get(original) or stored[original])[-1]

    def replaced(self) -> Entry | None:
        """What the command replaces, as it last stood before any void."""
        if self.command.replaces is None:
            return None
        versions = reversed(self.versions(self.command.replaces))
        return next(entry for entry in versions if not isinstance(entry.event, Voided))

    def add(self, event: Event, *, on: date | None = None, ballots: Ballots | None = None) -> Entry:
        """Add an event on the date that it implies, else on the command's."""
        old, command = self.replaced(), self.command
        day = on or command.on or (old.on if old else self.today)
        self._check_date(event, day)
        entry = self.entry_for(event, day, ballots, command.note or (old.note if old else ""))
        if old is None:
            return self._stage(entry)
        if family_of(event) != family_of(old.event):
            raise Refusal(
                f"Entry {command.replaces} is of kind {kind_of(old.event)}, not {kind_of(event)}. "
                "Check the number in `plotledger log`, or void it and add the new entry."
            )
        entry = self._supersede(old.original, replace(entry, key=old.key))
        # A name that the correction keeps was accepted when it was first typed.
        if same(_name_in(event), [_name_in(old.event)]):
            self.commands[entry.number] = command.using(new=True)
        return entry

    def void(self, entry: Entry, *, whole_commit: bool = False) -> None:
        self._supersede(entry.original, self.entry_for(Voided(whole_commit=whole_commit), entry.on))

    def reinstate(self, version: Entry, reason: str = "") -> None:
        event = version.event
        day = self.sessions[event.session].on if isinstance(event, OfSession) else version.on
        entry = self.entry_for(event, day, version.ballots, version.note)
        entry = replace(entry, reason=entry.reason and (reason or entry.reason), key=version.key)
        self.reinstated.add(self._supersede(version.original, entry).number)

    def amend(self, entry: Entry) -> None:
        """Give an entry that is already staged another reason or key."""
        self.entries[entry.number - self.book.last - 1] = entry

    def entry_for(
        self, event: Event, day: date, ballots: Ballots | None = None, note: str = ""
    ) -> Entry:
        """An entry of this commit, with no number yet."""
        stamp, reason = self.stamp, self.command.reason
        return Entry(
            0,
            0,
            day,
            stamp.recorded_at,
            self.author,
            event,
            note,
            reason,
            ballots=ballots,
            clock_reset=stamp.clock_reset,
            clock_behind=stamp.clock_behind,
        )

    def _check_date(self, event: Event, day: date) -> None:
        if type(event) not in self.book.game.deciders:
            raise Refusal(f"This ledger plays {self.book.game.title}, which has no such command.")
        if day > self.today and not isinstance(event, RuleSet):
            raise Refusal(
                f"{day} is in the future: today is {self.today}. "
                "Check the date, and this computer's clock."
            )
        if day != START and day.year not in YEARS:
            raise Refusal(f"{day} is too long ago. Check the year.")
        if month_of(day) <= self.closed_through and not (self.command.reason or event.bookkeeping):
            raise Refusal(
                f"The books are closed through {self.closed_through}. "
                "An entry or correction there needs --reason, and may restate what was paid."
            )

    def _supersede(self, original: int, entry: Entry) -> Entry:
        if not entry.reason:
            raise Refusal("A correction needs a reason. Add --reason.")
        live = self.versions(original)[-1]
        if live.number <= self.book.last:
            self.superseded[original] = live
        self.earliest = min(self.earliest, position(live))
        self._forget(live, voided=isinstance(entry.event, Voided))
        entry = self._stage(replace(entry, replaces=original))
        if month_of(entry.on) != month_of(live.on):
            left_behind = self.entry_for(Voided(moved_to=entry.on), live.on)
            self._number(replace(left_behind, replaces=original, automatic=True))
        if isinstance(entry.event, SessionHeld) and entry.on != live.on:
            self._move_along(entry.event.session, live.on, entry.on)
        return entry

    def _move_along(self, session: int, old_day: date, day: date) -> None:
        for entry in list(self.latest_in(month_of(old_day))):
            if (
                isinstance(entry.event, OfSession)
                and entry.event.session == session
                and entry.on == old_day
            ):
                moved = self.entry_for(entry.event, day, entry.ballots, entry.note)
                self._supersede(entry.original, replace(moved, automatic=True))

    def _number(self, entry: Entry) -> Entry:
        check_size(len(self.entries) + 1)
        entry = replace(entry, number=self.book.last + len(self.entries) + 1)
        self.entries.append(entry)
        self.commands[entry.number] = self.command
        return entry

    def _stage(self, entry: Entry) -> Entry:
        entry = self._number(entry)
        self._staged.setdefault(entry.original, []).append(entry)
        self._days.setdefault(entry.on, []).append(entry.original)
        if not isinstance(entry.event, Voided):
            self.earliest = min(self.earliest, position(entry))
        self._learn(entry)
        return entry

    def _learn(self, entry: Entry) -> None:
        """Note what later commands of the same commit may refer to."""
        match entry.event:
            case Joined() | Renamed() | HandedOver():
                self._identify(entry)
            case SessionHeld() as session:
                self.sessions.add(entry, session, self.characters)
                if month_of(entry.on) <= self.closed_through:
                    self.reopened.add(month_of(entry.on))
            case RuleSet(key=key, value=value):
                rule = checked_rule(self.book.game.name, key, value)
                self._house_rules[entry.original] = entry.on, *rule
            case Closing():
                self.closed_through = max(self.closed_through, month_of(entry.on))

    def _forget(self, entry: Entry, *, voided: bool) -> None:
        self._house_rules.pop(entry.original, None)
        if isinstance(entry.event, SessionHeld):
            self.sessions.drop(entry.event.session)
        if isinstance(entry.event, roster.Identity):
            self._identify(entry, undo=True)
            if voided:
                self.characters.pop(entry.original, None)

    def _identify(self, entry: Entry, *, undo: bool = False) -> None:
        # An entry about a voided character is refused when it is decided.
        with suppress(KeyError):
            roster.identify(self.characters, entry, undo=undo)
        self._found.clear()
