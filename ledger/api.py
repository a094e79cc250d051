"""The `Ledger`: create or open one, write commands to it, and read views of it."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Self

from msgspec import msgpack
from msgspec.structs import replace

from plotledger.data import FORMAT
from plotledger.data.entries import START, Entry
from plotledger.data.events import Opened, RuleSet, RuleValue
from plotledger.ledger.attempts import KEPT_DAYS, Attempts
from plotledger.ledger.book import Book
from plotledger.ledger.chain import GENESIS, HASH_SIZE, Codec, checked_seal, game_of, seal_of
from plotledger.ledger.clock import last_known, stamp
from plotledger.ledger.command import Command
from plotledger.ledger.dates import zone_named
from plotledger.ledger.draft import NOWHERE, Draft
from plotledger.ledger.errors import Refusal, Unconfirmed
from plotledger.ledger.game import Dice
from plotledger.ledger.games import DEFAULT_GAME, game_named
from plotledger.ledger.names import checked_name, checked_text
from plotledger.ledger.receipt import Receipt, closed_by, is_ahead, names_in, repeated_receipt
from plotledger.ledger.repeats import retry_key, same_scores
from plotledger.ledger.rules import added_since_format_1, checked_rule, settings
from plotledger.ledger.settle import settle
from plotledger.ledger.snapshots import Snapshots
from plotledger.ledger.store import Conflict, Location, create_store, open_store
from plotledger.ledger.view import View

Clock = Callable[[], datetime]
PATIENCE_SECONDS = 60


def system_clock() -> datetime:
    return datetime.now(UTC)


def fair_dice(sides: int) -> int:
    from secrets import randbelow

    return randbelow(sides) + 1


def _author(given: str | None) -> str:
    from getpass import getuser

    try:
        return checked_name(given or os.environ.get("PLOTLEDGER_AUTHOR") or getuser(), "author")
    except (KeyError, OSError):
        raise Refusal("There is no login name to sign with. Set $PLOTLEDGER_AUTHOR.") from None


def opening_entry(
    name: str,
    game: str,
    timezone: str,
    rules: Mapping[str, RuleValue] | None = None,
    note: str = "",
    author: str | None = None,
    clock: Clock = system_clock,
) -> Entry:
    game = game_named(game).name
    values = {key: setting.value for key, setting in settings(game).items()}
    values.update(checked_rule(game, *rule) for rule in (rules or {}).items())
    event = Opened(FORMAT, checked_name(name), game, zone_named(timezone).key, values)
    now = clock().astimezone(UTC)
    return Entry(1, 1, START, now, _author(author), event, checked_text(note, "note"))


def start(location: Location, opening: Entry) -> None:
    """Store a new campaign's opening entry."""
    create_store(location, Codec([Opened], withheld=False).rows([opening], 1, GENESIS))


def _marked(book: Book, entries: list[Entry]) -> tuple[list[Entry], int]:
    """A commit and the format that it leaves the ledger in, which moves on only when it must."""

    def is_new(entry: Entry) -> bool:
        if isinstance(entry.event, RuleSet) and entry.event.key in added_since_format_1(
            book.game.name
        ):
            return True
        return bool(entry.key or entry.clock_reset or entry.clock_behind)

    if book.head.upgrade_to_format or (book.format < FORMAT and any(map(is_new, entries))):
        return [replace(entry, upgrade_to_format=FORMAT) for entry in entries], FORMAT
    return entries, book.format


class Ledger:
    def __init__(
        self,
        location: Location,
        *,
        author: str | None = None,
        clock: Clock = system_clock,
        dice: Dice = fair_dice,
        cache: bool = True,
    ) -> None:
        self._author, self._clock, self._dice = author, clock, dice
        self.store = open_store(location)
        try:
            opening = self.store.row(1)
            self.game = game_named(game_of(opening))
        except Refusal:
            self.close()
            raise
        withheld = self.store.withheld
        self._codec = Codec(self.game.deciders, withheld=withheld)
        self._identity = opening[:HASH_SIZE]
        snapshots = Snapshots(self.game.name, self._identity, withheld=withheld)
        self._snapshots = snapshots if cache else None

    @classmethod
    def create(
        cls,
        location: Location,
        name: str,
        *,
        game: str = DEFAULT_GAME,
        timezone: str = "UTC",
        rules: Mapping[str, RuleValue] | None = None,
        note: str = "",
        author: str | None = None,
        clock: Clock = system_clock,
        dice: Dice = fair_dice,
    ) -> Self:
        start(location, opening_entry(name, game, timezone, rules, note, author, clock))
        try:
            return cls(location, author=author, clock=clock, dice=dice)
        except Refusal as refusal:
            raise Unconfirmed(f"The campaign was stored, but did not open. {refusal}") from refusal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def book(self, known_at: int | date | None = None, *, cache: bool = True) -> Book:
        snapshots = self._snapshots if cache else None
        book = Book(self.store, self.game, self._codec, snapshots, None)
        last = book.last if known_at is None else last_known(book, known_at)
        if last == book.last:
            return book
        return Book(self.store, self.game, self._codec, snapshots, last)

    def read(self, *, as_of: date | None = None, known_at: int | date | None = None) -> View:
        book = self.book(known_at)
        # An earlier state of knowledge has its own today, so that its answers never change.
        now = self._clock() if known_at is None else book.head.recorded_at
        return View(book, as_of, stamp(book, now).today)

    def write(
        self,
        command: Command,
        *,
        on: date | None = None,
        note: str = "",
        reason: str = "",
        replaces: int | None = None,
        again: bool = False,
        new: bool = False,
        dry_run: bool = False,
    ) -> Receipt:
        """Decide a command and commit all that follows from it.

        Raises `Refusal` if nothing was written, and `Unconfirmed` if that cannot be known.
        """
        if self.store.withheld:
            raise Refusal("This is a players' copy, which is read-only. Ask the GM to record it.")
        command = command.using(
            on=on, note=note, reason=reason, replaces=replaces, again=again, new=new
        )
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.01
        while True:
            try:
                return self._commit(command, dry_run)
            except Conflict:
                if time.monotonic() > deadline:
                    raise Refusal("Other writers kept getting in first. Try again.") from None
                pause = min(2 * pause, 0.5)
                time.sleep(pause * fair_dice(100) / 100)

    @cached_property
    def _attempts(self) -> Attempts:
        return Attempts(self._identity)

    def _commit(self, command: Command, dry_run: bool) -> Receipt:
        book = self.book()
        draft = Draft(book, _author(self._author), stamp(book, self._clock()), self._dice)
        result = draft.run(command)
        if draft.earliest == NOWHERE:
            return Receipt([], {}, book.latest, {}, result)
        if not (dry_run or command.again) and (last := self._stored_before(draft)):
            return repeated_receipt(self.book(last), result)
        settled, overdraft = settle(draft)
        alone = overdraft and draft.commands[overdraft.spend.number].stage is command.stage
        if overdraft and not (dry_run and alone):
            problem = overdraft.explained(settled.campaign.name_of(overdraft.character))
            raise draft.commands[overdraft.spend.number].refusal(problem)
        entries, format = _marked(book, settled.entries) if settled.entries else ([], 0)
        rows = list(self._codec.rows(entries, book.last + len(entries), book.last_hash))
        receipt = Receipt(
            entries,
            settled.superseded,
            settled.campaign,
            names_in(book.latest, settled.campaign),
            result,
            seal_of(rows[-1][0], rows[-1][2]) if rows and not dry_run else "",
            overdraft,
            closed_by(
                entries, lambda month: msgpack.decode(settled.states[month], type=self.game.state)
            ),
            any(is_ahead(state, draft.today) for state in (book.latest, settled.campaign)),
        )
        if receipt.seal:
            with self._noting_doubt(draft, receipt):
                self.store.append(rows, format)
                # The commit stands, and must be reported as written.
                with suppress(MemoryError):
                    book.remember_commit(rows, settled.coverage, settled.pages, settled.states)
            # A retry can have the very seal of the try that was lost.
            self._attempts.forget(receipt.seal)
        return receipt

    @contextmanager
    def _noting_doubt(self, draft: Draft, receipt: Receipt) -> Iterator[None]:
        """Make it safe to try again after a write whose caller never gets its receipt."""
        try:
            yield
        except (Unconfirmed, KeyboardInterrupt) as doubt:
            safe = not (key := retry_key(draft)) or self._attempts.note(key, receipt.seal)
            if isinstance(doubt, KeyboardInterrupt):
                raise
            advice = (
                f"Run the same command again on this computer, within {KEPT_DAYS} days: "
                "it will count once either way."
                if safe
                else "Look for it in `plotledger log` before you try again."
            )
            raise Unconfirmed(
                f"{doubt}. It is not known whether this was stored, as entry "
                f"{receipt.entries[0].number}. {advice}"
            ) from None

    def _stored_before(self, draft: Draft) -> int | None:
        """The last entry of an earlier, unconfirmed try at this same draft, if it was stored."""
        if not (self._attempts.any() and (key := retry_key(draft))):
            return None
        book = draft.book
        for number, seal in map(checked_seal, self._attempts.seals(key)):
            stored = number <= book.last and book.seal(number) == seal
            if stored and same_scores(draft, book.commit_of(number)):
                self._attempts.forget(seal)
                return number
        return None
