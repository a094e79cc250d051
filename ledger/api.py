"""The `Ledger`: create or open one, write commands to it, and read views of it."""

import os
import time
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Self

from plotledger.data import FORMAT
from plotledger.data.entries import NOT_STORED, START, Entry
from plotledger.data.events import Opened, RuleValue
from plotledger.ledger import refusals
from plotledger.ledger.errors import Refusal, StoreFault, Unconfirmed
from plotledger.ledger.read.clock import last_known, stamp_for
from plotledger.ledger.read.history import History
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.rules.context import Dice
from plotledger.ledger.rules.registry import DEFAULT_GAME, game_named
from plotledger.ledger.rules.settings import checked_rule
from plotledger.ledger.store import Location, create_store, open_store
from plotledger.ledger.store.base import Conflict
from plotledger.ledger.store.cache import Cache
from plotledger.ledger.store.codec import GENESIS, ChainedEntry, Codec
from plotledger.ledger.store.recent_months import RecentMonths
from plotledger.ledger.text.dates import zone_named
from plotledger.ledger.text.names import checked_name, checked_text
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.receipt import Receipt

if TYPE_CHECKING:
    from plotledger.ledger.reports.player_view import PlayerView

# Returns the time, with its zone.
Clock = Callable[[], datetime]
# How long a write goes on trying while other writers get in first.
PATIENCE_SECONDS = 60
# More than a year of a very long campaign, in about 15 MB.
ROWS_HELD = 15_000


def system_clock() -> datetime:
    return datetime.now(UTC)


def fair_dice(sides: int) -> int:
    from secrets import randbelow

    return randbelow(sides) + 1


def _author(given: str | None) -> str:
    from getpass import getuser

    try:
        return checked_name(given or os.environ.get("PLOTLEDGER_AUTHOR") or getuser(), "author")
    except KeyError, OSError:
        raise refusals.NoAuthor() from None


def start_campaign(
    location: Location,
    name: str,
    *,
    game: str = DEFAULT_GAME,
    timezone: str = "UTC",
    rules: Mapping[str, RuleValue] | None = None,
    note: str = "",
    author: str | None = None,
    clock: Clock = system_clock,
    dry_run: bool = False,
) -> Opened:
    """Store a new campaign's opening entry, and return its event."""
    played = game_named(game)
    values = {str(key): value for key, value in played.rule_table().by_key().items()}
    values.update(checked_rule(played.rule_table, *rule) for rule in (rules or {}).items())
    event = Opened(FORMAT, checked_name(name), played.name, zone_named(timezone).key, values)
    now = clock().astimezone(UTC)
    entry = Entry(1, NOT_STORED, START, now, _author(author), event, checked_text(note, "note"))
    [opening] = Codec([Opened]).chained("", [entry], GENESIS)
    if not dry_run:
        create_store(location, [opening.row])
    return event


class Ledger:
    """An open campaign, at a path or a postgresql:// URL.

    Entries are signed by `author`. Without `cache`, no snapshot is read or kept.
    """

    def __init__(
        self,
        location: Location,
        *,
        author: str | None = None,
        clock: Clock = system_clock,
        dice: Dice = fair_dice,
        cache: bool = True,
    ) -> None:
        self._author, self._clock, self._dice, self._cache = author, clock, dice, cache
        self.recent: RecentMonths | None = None
        self.store = open_store(location)
        try:
            self.game = self.store.game
        except Refusal:
            self.close()
            raise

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
        """Start a campaign and open it. `rules` are house rules from the start, by key."""
        start_campaign(
            location,
            name,
            game=game,
            timezone=timezone,
            rules=rules,
            note=note,
            author=author,
            clock=clock,
        )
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

    def hold_recent_months(self) -> None:
        """For a program that reads the same months again and again."""
        self.recent = self.recent or RecentMonths(ROWS_HELD)

    def book(self, known_at: int | date | None = None, *, cache: bool = True) -> History:
        """Every entry so far, or those known at an entry number or a time."""
        return self._history(self.store.codec, known_at, cache=cache)

    def read(self, *, as_of: date | None = None, known_at: int | date | None = None) -> View:
        """The campaign at a date of play, by default today, with all that the GM may see."""
        return self._view(self.store.codec, as_of, known_at)

    def read_for_players(
        self, *, as_of: date | None = None, known_at: int | date | None = None
    ) -> PlayerView:
        """The same, read without its scores."""
        from plotledger.ledger.reports.player_view import PlayerView

        return PlayerView(self.read_without_scores(as_of=as_of, known_at=known_at))

    def read_without_scores(
        self, *, as_of: date | None = None, known_at: int | date | None = None
    ) -> View:
        return self._view(self.store.codec_without_scores, as_of, known_at)

    def now(self) -> datetime:
        return self._clock()

    def follow(self, after: int = 0, limit: int = 100) -> list[ChainedEntry]:
        """The next entries in the notification log after a number, without their scores."""
        with self.store.application() as application:
            return application.entries_after(after, limit)

    def write(
        self,
        command: Command,
        *,
        on: date | None = None,
        note: str | None = None,
        reason: str = "",
        replaces: int | None = None,
        again: bool = False,
        new: bool = False,
        dry_run: bool = False,
        author: str | None = None,
        key: str = "",
        key_after: int = 0,
    ) -> Receipt:
        """Decide a command and commit all that follows from it. See `Command` for the details.

        If entries were already written with this `key`, it returns their receipt and writes
        nothing. `key_after` is an entry from before the key was made, where the search can start.

        Raises `Refusal` if nothing was written, and `Unconfirmed` if that cannot be known.
        """
        # Imported here, so that a short read does not wait for them.
        from plotledger.ledger.write.draft import Draft
        from plotledger.ledger.write.repeats import commit_key
        from plotledger.ledger.write.writer import earlier_receipt, try_commit

        if self.store.is_players_copy:
            raise refusals.ReadOnlyCopy()
        command = command.using(
            on=on, note=note, reason=reason, replaces=replaces, again=again, new=new
        )
        findings = presenter_for(self.game.name).findings
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.01
        while True:
            history = self.book()
            if key and (first := history.keyed(commit_key(key), key_after)):
                return earlier_receipt(history, first.commit, command, findings)
            stamp = stamp_for(history, self._clock(), reset=command.resets_clock)
            draft = Draft(history, _author(author or self._author), stamp, self._dice)
            draft.key = key and commit_key(key)
            try:
                return try_commit(draft, command, findings, dry_run=dry_run)
            except Conflict:
                if time.monotonic() > deadline:
                    raise StoreFault("Other writers kept getting in first. Try again.") from None
                pause = min(2 * pause, 0.5)
                time.sleep(pause * fair_dice(100) / 100)

    def _history(self, codec: Codec, known_at: int | date | None, *, cache: bool = True) -> History:
        if cache and self._cache:
            # A players' copy has the same hashes, and must not see states that hold scores.
            whose = "-players" if codec.withheld else ""
            kept = Cache(f"{self.game.name}-{self.store.identity.hex()[:32]}{whose}")
            history = History(self.store, codec, kept, recent=self.recent)
        else:
            history = History(self.store, codec, None)
        return history if known_at is None else history.up_to(last_known(history, known_at))

    def _view(self, codec: Codec, as_of: date | None, known_at: int | date | None) -> View:
        history = self._history(codec, known_at)
        # An earlier state of knowledge has its own today, so that its answers never change.
        now = self._clock() if known_at is None else history.head.recorded_at
        return View(history, as_of, stamp_for(history, now).today)
