"""The `Ledger`: create or open one, write commands to it, and read views of it."""

import os
import time
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from typing import Self

from msgspec import Struct

from plotledger.data import FORMAT
from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Opened, RuleValue, Spend
from plotledger.ledger.book import Book
from plotledger.ledger.chain import GENESIS, HASH_SIZE, Codec, game_of, seal_of
from plotledger.ledger.command import Command
from plotledger.ledger.dates import zone_named
from plotledger.ledger.draft import NOWHERE, Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.funds import Overdraft
from plotledger.ledger.game import Dice
from plotledger.ledger.games import DEFAULT_GAME, game_named
from plotledger.ledger.names import checked_name, checked_text
from plotledger.ledger.rules import checked_rule, settings
from plotledger.ledger.settle import settle
from plotledger.ledger.snapshots import Snapshots
from plotledger.ledger.store import Conflict, Location, create_store, open_store
from plotledger.ledger.view import View
from plotledger.projections.accounts import total
from plotledger.projections.campaign import Campaign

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


class Receipt(Struct, frozen=True):
    # The command's own entries, then the automatic ones.
    entries: list[Entry]
    # The version that each corrected or restated entry had before, by its original number.
    superseded: dict[int, Entry]
    campaign: Campaign
    # Every character's name, those whom the commit voided included.
    names: dict[CharacterId, str]
    # What the command itself reports, such as an import's counts.
    result: object = None
    # Empty if nothing was written.
    seal: str = ""
    # Only on a dry run of one spend.
    overdraft: Overdraft | None = None

    @property
    def cost(self) -> int | None:
        """The price of the command's own spends, if it has any."""
        own = (entry.event for entry in self.entries if not entry.automatic)
        prices = [total(event.price) for event in own if isinstance(event, Spend)]
        return sum(prices) if prices else None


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
        self._snapshots = Snapshots(opening[:HASH_SIZE], withheld=withheld) if cache else None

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
        opening = opening_entry(name, game, timezone, rules, note, author, clock)
        create_store(location, Codec([Opened], withheld=False).rows([opening], 1, GENESIS))
        return cls(location, author=author, clock=clock, dice=dice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def book(self, known_at: int | date | None = None, *, cache: bool = True) -> Book:
        snapshots = self._snapshots if cache else None
        book = Book(self.store, self.game, self._codec, snapshots, None)
        last = book.last if known_at is None else book.last_known(known_at)
        if last == book.last:
            return book
        return Book(self.store, self.game, self._codec, snapshots, last)

    def read(self, *, as_of: date | None = None, known_at: int | date | None = None) -> View:
        book = self.book(known_at)
        # An earlier state of knowledge has its own today, so that its answers never change.
        today = book.day_of(self._clock() if known_at is None else book.head.recorded_at)
        return View(book, as_of, today)

    def write(
        self,
        command: Command,
        *,
        on: date | None = None,
        note: str = "",
        reason: str = "",
        replaces: int | None = None,
        dry_run: bool = False,
    ) -> Receipt:
        """Decide a command and commit all that follows from it, or raise `Refusal`."""
        if self.store.withheld:
            raise Refusal("This is a players' copy, which is read-only. Ask the GM to record it.")
        command = command.using(on=on, note=note, reason=reason, replaces=replaces)
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.01
        while True:
            try:
                return self._commit(command, dry_run)
            except Conflict:
                if time.monotonic() > deadline:
                    raise Refusal("Other writers kept getting in first. Try again.") from None
                pause = min(2 * pause, 0.5)
                time.sleep(pause * fair_dice(100) / 100)

    def _commit(self, command: Command, dry_run: bool) -> Receipt:
        book = self.book()
        draft = Draft(book, _author(self._author), self._clock().astimezone(UTC), self._dice)
        result = draft.run(command)
        if draft.earliest == NOWHERE:
            return Receipt([], {}, book.latest, {}, result)
        settled, overdraft = settle(draft)
        if overdraft and not (dry_run and draft.commands[overdraft.spend.number] is command):
            problem = overdraft.explained(settled.campaign.name_of(overdraft.character))
            raise draft.commands[overdraft.spend.number].refusal(problem)
        last, seal = book.last + len(settled.entries), ""
        rows = list(self._codec.rows(settled.entries, last, book.hash(book.last)))
        if rows and not dry_run:
            self.store.append(rows)
            seal = seal_of(last, rows[-1][2])
            book.remember_commit(last, settled.states)
        cast = book.latest.characters | settled.campaign.characters
        names = {number: character.name for number, character in cast.items()}
        return Receipt(
            settled.entries, settled.superseded, settled.campaign, names, result, seal, overdraft
        )
