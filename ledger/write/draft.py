"""A commit in the making.

Commands only add entries here. Nothing is decided until `settle` walks the timeline, once, so a
batch costs the same in whatever order its dates come.
"""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import cast

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import NOT_STORED, START, Entry, Secret
from plotledger.data.events import (
    CharacterId,
    Event,
    OfSession,
    RuleSet,
    SessionHeld,
    Voided,
    family_of,
    kind_of,
)
from plotledger.data.rules.table import RuleTable
from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue, NotAllowed
from plotledger.ledger.read.clock import Stamp
from plotledger.ledger.read.history import History
from plotledger.ledger.rules.context import Dice
from plotledger.ledger.store import Conflict
from plotledger.ledger.store.private import PrivateChange, PrivateRecords
from plotledger.ledger.text.dates import YEARS, month_of
from plotledger.ledger.text.names import checked_text
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.command import Command, CommandWithOptions
from plotledger.ledger.write.draft_versions import DraftVersions
from plotledger.ledger.write.keeping import kept
from plotledger.ledger.write.limits import check_size
from plotledger.ledger.write.references import References
from plotledger.projections.campaign import rules_in_force


class Staged(Struct, frozen=True, gc=False):
    """An entry of a draft, and how it came to be there."""

    entry: Entry
    command: Command
    # For a correction, the version whose place it takes.
    replaced: Entry | None = None
    # The entry only brings an earlier version back, so it is not checked as a typed entry is.
    reinstated: bool = False


class DraftPart:
    """What a game keeps from one command of a draft to the next. `Draft.part` makes it."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def findings(self) -> list[Report]:
        """What the receipt should say, once every command is staged."""
        return []

    def check(self, entries: list[Entry]) -> None:
        """Raise `NotAllowed` against the commit, now that its outcomes are known."""


class Draft:
    def __init__(self, history: History, author: str, stamp: Stamp, dice: Dice) -> None:
        self.history, self.author, self.stamp, self.dice = history, author, stamp, dice
        self.staged: list[Staged] = []
        # Two indexes of what is stored and staged, for later commands of the same commit.
        self.versions = DraftVersions(history)
        self.references = References(history)
        # The restatements being undone, by original number: the facts before and after each.
        self.undone: dict[int, list[tuple[Event, Event]]] = {}
        # The reason for deciding every stored entry again, if a command has asked for that.
        self.restate_reason = ""
        # The commit's key as it is stored, if its writer gave one.
        self.key = ""
        # The numbers of the new entries that got today's date for want of any other.
        self.undated: list[int] = []
        self.parts: dict[type[DraftPart], DraftPart] = {}

    def part[P: DraftPart](self, kind: type[P]) -> P:
        if kind not in self.parts:
            self.parts[kind] = kind(self)
        return cast(P, self.parts[kind])

    def check_parts(self, settled: list[Entry]) -> None:
        for part in self.parts.values():
            part.check(settled)

    @property
    def entries(self) -> list[Entry]:
        return [each.entry for each in self.staged]

    @cached_property
    def private(self) -> PrivateRecords:
        """The ballot box, its register and the seats. Changes are stored with the commit."""
        private = self.history.private
        # These rows are read later than the entries, so another commit may have come in between.
        if self.history.store.last() != self.history.last:
            raise Conflict
        return private

    def private_change(self) -> PrivateChange | None:
        """None if no command has read `private`."""
        if "private" not in vars(self):
            return None
        last = 0 if self.staged else self.history.last
        return PrivateChange(self.private.stored, self.private.rows(), last)

    def run(self, command: Command) -> Sequence[Report]:
        try:
            if command.note or command.reason:
                note = command.note and checked_text(command.note, "note")
                command = replace(command, note=note, reason=checked_text(command.reason, "reason"))
            return command.stage(self) or ()
        except NotAllowed as refusal:
            raise refusal.at(command.label) from None

    def character(self, name: str) -> CharacterId:
        return self.references.character(name)

    def fighter(self, command: Command, name: str) -> CharacterId:
        """A character, or a foe of the fight that the command's entry will stand in."""
        known = self.references
        return known.opponents.find_fighter(name, known, *self.place_of(command))

    def target(self, command: Command, name: str | UnsetType, old: CharacterId) -> CharacterId:
        """An optional `fighter`: `old` if the name was left out, and 0 if it is empty."""
        return old if name is UNSET else self.fighter(command, name) if name else 0

    def place_of(self, command: Command) -> tuple[date, int | None]:
        """The date that a command's entry will have, and for a correction its original number."""
        old = self.replaced(command)
        return self._date(command, old), old.original if old else None

    def staged_as(self, number: int) -> Staged:
        return self.staged[number - self.history.last - 1]

    def entry(self, number: int) -> Entry:
        if 0 < number - self.history.last <= len(self.staged):
            return self.staged_as(number).entry
        return self.history.entry(number)

    def versions_of(self, number: int) -> list[Entry]:
        """Every version of an entry, by the number of any of them, oldest first."""
        return self.versions.of(self.entry(number).original)

    def replaced(self, command: Command) -> Entry | None:
        """What a command replaces, as it last stood before any void."""
        if command.replaces is None:
            return None
        versions = reversed(self.versions_of(command.replaces))
        return next(entry for entry in versions if not isinstance(entry.event, Voided))

    def replaced_event[E: Event](self, command: Command, kind: type[E]) -> E | None:
        """The event being replaced, if it is a `kind`. One from another family is refused."""
        old = self.replaced(command)
        self._check_kind(command, old, kind)
        return old.event if old and isinstance(old.event, kind) else None

    def kept[E: Event](
        self, command: CommandWithOptions, blank: E, typed: Struct | None = None
    ) -> E:
        """The facts for the fields that a command leaves out. See `keeping.kept`."""
        old = self.replaced(command)
        self._check_kind(command, old, type(blank))
        return kept(old, blank, command.drop, typed or command)

    def rules_on[R: RuleTable](self, day: date, table: type[R]) -> R:
        self._check_game(table is self.history.game.rule_table)
        opening = self.history.latest.opening_rules
        return rules_in_force(table, opening, self.references.house_rules, day)

    def rules_for[R: RuleTable](self, command: Command, table: type[R]) -> R:
        """The rules in force on the date that the command's entry will have."""
        return self.rules_on(self._date(command, self.replaced(command)), table)

    def reason_or(self, command: Command, routine: str, day: date) -> str:
        """The user's reason, or else `routine`. In a closed month only the user's will do."""
        return command.reason or (routine if month_of(day) > self.references.closed_through else "")

    def add(
        self,
        command: Command,
        event: Event,
        *,
        on: date | None = None,
        secret: Secret | None = None,
    ) -> Entry:
        """Stage an event. `on` is for one that implies its date, and overrides the command's."""
        old = self.replaced(command)
        day = on or self._date(command, old)
        self._check_kind(command, old, type(event))
        self._check_date(command, event, day)
        note = old.note if old and command.note is None else command.note or ""
        entry = self.entry_for(event, day, command.reason, secret, note)
        if old:
            return self._supersede(old.original, Staged(replace(entry, key=old.key), command))
        entry = self._stage(Staged(entry, command))
        if not (on or command.on):
            self.undated.append(entry.number)
        return entry

    def void(self, command: Command, entry: Entry, *, whole_commit: bool = False) -> None:
        void = self.entry_for(Voided(whole_commit=whole_commit), entry.on, command.reason)
        self._supersede(entry.original, Staged(void, command))

    def reinstate(self, command: Command, version: Entry, purpose: str = "") -> None:
        """Bring an earlier version back. `purpose` is its reason, if that is what was corrected."""
        event, sessions = version.event, self.references.sessions
        day = sessions[event.session].on if isinstance(event, OfSession) else version.on
        reason = command.reason and (purpose or command.reason)
        entry = replace(
            self.entry_for(event, day, reason, version.secret, version.note), key=version.key
        )
        self._supersede(version.original, Staged(entry, command, reinstated=True))

    def restate_everything(self, reason: str) -> None:
        self.restate_reason = reason

    def amend(self, entry: Entry) -> None:
        """Give an entry that is already staged another reason, note, author or key."""
        index = entry.number - self.history.last - 1
        self.staged[index] = replace(self.staged[index], entry=entry)

    def entry_for(
        self, event: Event, day: date, reason: str, secret: Secret | None = None, note: str = ""
    ) -> Entry:
        """An entry of this commit, with no number yet."""
        return Entry(
            number=0,
            commit=NOT_STORED,
            on=day,
            recorded_at=self.stamp.recorded_at,
            author=self.author,
            event=event,
            note=note,
            reason=reason,
            secret=secret,
            clock_reset=self.stamp.clock_reset,
            clock_behind=self.stamp.clock_behind,
        )

    def _date(self, command: Command, old: Entry | None) -> date:
        return command.on or (old.on if old else self.day_of_play())

    def day_of_play(self) -> date:
        """Today, unless yesterday's session is running past midnight."""
        today, night, known = self.stamp.today, self.stamp.night, self.references
        running = (
            night < today
            and month_of(night) > known.closed_through
            and known.sessions.held_on(night)
        )
        return night if running else today

    def _check_game(self, is_ours: bool) -> None:
        if not is_ours:
            raise refusals.OtherGame(self.history.game.title, "command")

    def _check_kind(self, command: Command, old: Entry | None, kind: type[Event]) -> None:
        self._check_game(kind in self.history.game.deciders)
        if old and command.replaces and family_of(kind) != family_of(old.event):
            raise refusals.WrongKind(command.replaces, kind_of(old.event), kind_of(kind))

    def _check_date(self, command: Command, event: Event, day: date) -> None:
        if day > self.stamp.today and not isinstance(event, RuleSet):
            raise refusals.FutureDate(day, self.stamp.today)
        if day != START and day.year not in YEARS:
            raise BadValue(f"{day} is too long ago. Check the year.")
        closed_through = self.references.closed_through
        if month_of(day) <= closed_through and not (command.reason or event.bookkeeping):
            raise refusals.BooksClosed(closed_through)

    def _supersede(self, original: int, staged: Staged) -> Entry:
        if not staged.entry.reason:
            raise refusals.NeedsReason("A correction")
        live, command = self.versions.of(original)[-1], staged.command
        self.references.remove(live, voided=isinstance(staged.entry.event, Voided))
        entry = replace(staged.entry, replaces=original)
        entry = self._stage(replace(staged, entry=entry, replaced=live))
        if month_of(entry.on) != month_of(live.on):
            left_behind = self.entry_for(Voided(moved_to=entry.on), live.on, command.reason)
            self._append(Staged(replace(left_behind, replaces=original, automatic=True), command))
        if isinstance(entry.event, SessionHeld) and entry.on != live.on:
            self._move_ratings(command, entry.event.session, live.on, entry.on)
        return entry

    def _move_ratings(self, command: Command, session: int, old_day: date, day: date) -> None:
        """A session's ratings go where it goes."""
        for entry in self.versions.latest_in(month_of(old_day)):
            event = entry.event
            if isinstance(event, OfSession) and event.session == session and entry.on == old_day:
                moved = self.entry_for(event, day, command.reason, entry.secret, entry.note)
                self._supersede(entry.original, Staged(replace(moved, automatic=True), command))

    def _append(self, staged: Staged) -> Entry:
        check_size(len(self.staged) + 1)
        entry = replace(staged.entry, number=self.history.last + len(self.staged) + 1)
        self.staged.append(replace(staged, entry=entry))
        return entry

    def _stage(self, staged: Staged) -> Entry:
        entry = self._append(staged)
        self.versions.add(entry)
        self.references.add(entry)
        return entry
