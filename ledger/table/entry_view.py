"""The entries, requests and disputes that any player may read."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from itertools import chain, islice

from msgspec import Struct

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Closing, SessionHeld
from plotledger.ledger.read.lookup import Versions, is_move
from plotledger.ledger.read.timeline import position
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.player_view import PlayerView
from plotledger.ledger.table.dependencies import Dependencies
from plotledger.ledger.table.entry_details import EntryDetails, entry_details
from plotledger.ledger.table.entry_lines import (
    EntryLine,
    entry_line,
    shown_version,
)
from plotledger.ledger.table.inbox_items import Item, item_of
from plotledger.ledger.table.memo import Memo
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.table.seals import SealedCommit, all_sealed
from plotledger.ledger.text.dates import month_of


class Evening(Struct, frozen=True):
    """A session, as a list shows it."""

    session: int
    on: date
    title: str
    cast: list[str]
    guests: int


class EntryView(PlayerView):
    """Here an entry is often a list of its versions, oldest first."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._memo = Memo()

    def forget(self) -> None:
        """Let go of the months that were read, so that memory does not grow with each."""
        self._memo, self._view.versions = Memo(), Versions(self._view.history)

    def _in_order(self, filed: Iterable[list[Entry]], month: str) -> list[list[Entry]]:
        """Of some entries that are filed under a month, those that are still dated in it."""
        versions = self._view.versions
        # An entry that moved in or out has versions in other months too.
        found = (
            versions.of(own[0].original) if own[0].replaces or any(map(is_move, own)) else own
            for own in filed
        )
        dated = ((position(shown_version(each)), each) for each in found)
        return [
            each
            for (day, *_), each in sorted(dated, key=lambda pair: pair[0])
            if month_of(day) == month and day <= self.as_of
        ]

    def _in_month(self, month: str) -> list[list[Entry]]:
        """The versions of each entry that is dated in a month, in order of play."""
        filed = self._view.versions.in_month(month).values()
        return self._memo(month, lambda: self._in_order(filed, month))

    def on_day(self, day: date) -> list[list[Entry]]:
        """A day's entries in order of play, without putting its whole month in order."""

        def find() -> list[list[Entry]]:
            filed = self._view.versions.in_month(month_of(day)).values()
            near = (own for own in filed if len(own) > 1 or own[0].replaces or own[0].on == day)
            found = self._in_order(near, month_of(day))
            return [each for each in found if shown_version(each).on == day]

        return self._memo(day, find)

    def _line(self, versions: list[Entry]) -> EntryLine:
        return self._memo(versions[0].original, lambda: entry_line(self._view, versions))

    def day(self, day: date, first: int, most: int) -> tuple[list[EntryLine], int]:
        """Some of a day's entries, and how many it has."""
        found = self.on_day(day)
        return list(map(self._line, found[first : first + most])), len(found)

    @property
    def filed_months(self) -> list[str]:
        """The months that have any entry. The first holds those that have no date."""
        return [month for month in self._view.history.months if month <= month_of(self.as_of)]

    def lines_in(self, month: str) -> list[EntryLine]:
        return list(map(self._line, self._in_month(month)))

    def _backwards(self) -> Iterator[list[Entry]]:
        for month in reversed(self.filed_months):
            if month > month_of(START):
                yield from reversed(self._in_month(month))

    def latest(self, most: int, day: date | None = None) -> list[EntryLine]:
        """The last entries of play, newest first: of one day, or of any."""
        found = reversed(self.on_day(day)) if day else self._backwards()
        shown = (
            each
            for each in found
            if not (each[0].event.private_remarks or each[0].event.bookkeeping)
        )
        return list(map(self._line, islice(shown, most)))

    def versions(self, number: int) -> list[Entry]:
        """Oldest first, by the number of any of them."""
        if not 1 <= number <= self.last:
            raise NotFound("entry")
        versions = self._view.versions
        is_original = versions.month_at_hand(number)
        return versions.of(number if is_original else self._view.history.entry(number).original)

    def line(self, number: int) -> EntryLine:
        return self._memo(number, lambda: entry_line(self._view, self.versions(number)))

    def lines(self, numbers: Iterable[int]) -> list[EntryLine]:
        return [self.line(number) for number in sorted({*numbers})]

    def entry(self, number: int) -> EntryDetails:
        """By the number of any of its versions."""
        return entry_details(self._view, self.versions(number))

    def evening(self, number: int) -> Evening:
        """By its entry's number."""
        entry = shown_version(self.versions(number))
        held = entry.event
        assert isinstance(held, SessionHeld)
        names = list(map(self._view.name_of, held.characters))
        return Evening(held.session, entry.on, held.title, names, held.guests)

    def item(self, number: int) -> Item | None:
        """The request or the dispute that an entry is, or that it answers."""
        items = self._view.campaign.inbox.items()
        found = next((raised for raised, each in items if number in (raised, each.answer)), 0)
        return item_of(self._view, found) if found else None

    def items(self, first: int, most: int) -> tuple[list[Item], int]:
        """Some of the requests and disputes, newest first, and how many there are."""
        numbers = sorted(self._view.campaign.inbox, reverse=True)
        return [item_of(self._view, each) for each in numbers[first : first + most]], len(numbers)

    def has_page(self, number: int) -> bool:
        """Whether there is more to show of an entry than its row among those of its day."""
        if number in self._discussed:
            return True
        line = self.line(number)
        return not line.on or (line.has_details and line.on <= self.as_of)

    @cached_property
    def _discussed(self) -> set[int]:
        """The entries up to this date that are corrected, disputed or have a reason.

        Lists link to many of these, so they are found without reading the months that they are in.
        """
        history = self._view.history
        disputed = (history.entry(each) for each, _ in self.disputed if isinstance(each, int))
        explained = (each for each in self._with_reasons if not each.replaces)
        found = chain(disputed, explained, history.corrections.all)
        dates = {each.original: each.on for each in found if not is_move(each)}
        return {number for number, on in dates.items() if on <= self.as_of}

    @cached_property
    def _with_reasons(self) -> list[Entry]:
        return self._view.history.containing(b'"reason":')

    @cached_property
    def disputed(self) -> set[tuple[int | str, CharacterId]]:
        """Each entry or month that a dispute is about, with whose dispute it is."""
        items = self._view.campaign.inbox.values()
        return {(each.disputes, each.character) for each in items if each.disputes}

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self._view)

    def disputes(self, about: int | str, who: CharacterId | None = None) -> list[Item]:
        """Those about an entry, or about a character's month."""
        items = self._view.campaign.inbox.items()
        return [
            item_of(self._view, number)
            for number, each in items
            if each.disputes == about and who in (None, each.character)
        ]

    def sealed(self) -> list[SealedCommit]:
        """Every close, correction and answered dispute with its seal, from the latest back."""
        return self._memo("sealed", lambda: all_sealed(self._view, self._with_reasons))

    def restated_with(self, number: int) -> tuple[list[str], str]:
        """The months whose payouts an entry's commit restated, and that commit's seal."""
        commit = (history := self._view.history).commit_of(number)
        closes = (each for each in commit if each.replaces and isinstance(each.event, Closing))
        return [month_of(each.on) for each in closes], history.seal(commit[-1].number)
