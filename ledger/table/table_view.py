"""What any player may read, in the pieces that pages are made of."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from itertools import islice

from msgspec import Struct

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Closing, SessionHeld, Voided
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.timeline import position
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.characters import (
    CharacterSheet,
    Standing,
    Statement,
    Terms,
    sheet_of,
    statement_of,
)
from plotledger.ledger.reports.player_view import PlayerView
from plotledger.ledger.reports.restatements import Restatements, restatements_of
from plotledger.ledger.table.entry_lines import (
    EntryDetails,
    EntryLine,
    entry_details,
    entry_line,
    standing,
)
from plotledger.ledger.table.figures import paid_in
from plotledger.ledger.table.game_table import Trait, Working, table_for
from plotledger.ledger.table.inbox_items import Item, item_of
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.text.dates import last_day, month_of
from plotledger.ledger.text.report import Report
from plotledger.projections.accounts import change_for, postings, total


class Evening(Struct, frozen=True):
    """A session, as a list shows it."""

    session: int
    on: date
    title: str
    cast: list[str]
    guests: int


class MonthSummary(Struct, frozen=True):
    month: str
    # In a game with payouts, it has none yet.
    is_open: bool
    # What it came to for each character, from the most down.
    amounts: dict[CharacterId, int]
    # That of the commit which last paid or restated it.
    seal: str
    sessions: list[Evening]
    # How many entries each day has.
    days: dict[date, int]
    sections: dict[str, Report]


class Workings(Struct, frozen=True):
    """Why a character's month came to what it did."""

    is_open: bool
    total: int
    lines: list[Working]
    history: list[Restatements]


class TableView(PlayerView):
    """Characters go by their ids here, so that an address outlasts a rename."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._table, self.terms = table_for(view.game.name), Terms.of(view.game)
        self.words, self.has_payouts = self._table.words, bool(view.game.closing)
        self._filed: dict[str, list[list[Entry]]] = {}
        self._days: dict[date, list[list[Entry]]] = {}

    @cached_property
    def characters(self) -> dict[CharacterId, Standing]:
        """In the order of the standings."""
        ids = {each.name: who for who, each in self._view.campaign.characters.items()}
        return {ids[each.name]: each for each in self.standings().characters}

    @cached_property
    def months(self) -> list[str]:
        return self._view.months()

    @property
    def last_paid(self) -> str:
        return self._view.campaign.closed_through

    def _known(self, who: CharacterId) -> CharacterId:
        if who not in self._view.campaign.characters:
            raise NotFound("character on this date")
        return who

    def sheet_of(self, who: CharacterId) -> CharacterSheet:
        return sheet_of(self._view, self._known(who))

    def traits(self, who: CharacterId) -> list[Trait]:
        return self._table.traits(self._view, self._known(who))

    def statement_for(self, who: CharacterId, year: int | None) -> Statement:
        """One calendar year of a statement, or with None its last twelve months."""
        months = [each for each in self.months if each[:4] == str(year)] or self.months[-12:]
        view = self._view.through(months[-1]) if year else self._view
        # The opening balance comes before the first month.
        since = "" if months[0] == self.months[0] else months[0]
        return statement_of(self._view, who, view.statements(self._known(who), since)[who])

    def _in_order(self, filed: Iterable[list[Entry]], month: str) -> list[list[Entry]]:
        versions = self._view.versions
        found = (
            versions.of(own[0].original) if own[0].replaces or any(map(is_move, own)) else own
            for own in filed
        )
        dated = ((position(standing(each)), each) for each in found)
        return [
            each
            for (day, *_), each in sorted(dated, key=lambda pair: pair[0])
            if month_of(day) == month and day <= self.as_of
        ]

    def _in_month(self, month: str) -> list[list[Entry]]:
        """The versions of each entry that is dated in a month, in order of play."""
        if month not in self._filed:
            self._filed[month] = self._in_order(self._view.versions.in_month(month).values(), month)
        return self._filed[month]

    def on_day(self, day: date) -> list[list[Entry]]:
        if day not in self._days:
            filed = self._view.versions.in_month(month_of(day)).values()
            near = (own for own in filed if len(own) > 1 or own[0].replaces or own[0].on == day)
            found = self._in_order(near, month_of(day))
            self._days[day] = [each for each in found if standing(each).on == day]
        return self._days[day]

    def day(self, day: date, first: int, most: int) -> tuple[list[EntryLine], int]:
        """Some of a day's entries, and how many it has."""
        found = self.on_day(day)
        return [entry_line(self._view, each) for each in found[first : first + most]], len(found)

    def _backwards(self) -> Iterator[list[Entry]]:
        for month in reversed(self._view.history.months):
            if month_of(START) < month <= month_of(self.as_of):
                yield from reversed(self._in_month(month))

    def latest(self, most: int, day: date | None = None) -> list[EntryLine]:
        """The last entries of play, newest first: of one day, or of any."""
        found = reversed(self.on_day(day)) if day else self._backwards()
        shown = (
            each
            for each in found
            if not (each[0].event.private_remarks or each[0].event.bookkeeping)
        )
        return [entry_line(self._view, each) for each in islice(shown, most)]

    def versions(self, number: int) -> list[Entry]:
        """Oldest first, by the number of any of them."""
        if not 1 <= number <= self.last:
            raise NotFound("entry")
        versions = self._view.versions
        is_original = versions.month_at_hand(number)
        return versions.of(number if is_original else self._view.history.entry(number).original)

    def line(self, number: int) -> EntryLine:
        return entry_line(self._view, self.versions(number))

    def lines(self, numbers: Iterable[int]) -> list[EntryLine]:
        return [self.line(number) for number in sorted({*numbers})]

    def entry(self, number: int) -> EntryDetails:
        """By the number of any of its versions."""
        return entry_details(self._view, self.versions(number))

    def evening(self, number: int) -> Evening:
        """By its entry's number."""
        entry = standing(self.versions(number))
        held = entry.event
        assert isinstance(held, SessionHeld)
        cast = list(map(self._view.name_of, held.characters))
        return Evening(held.session, entry.on, held.title, cast, held.guests)

    def _is_open(self, month: str) -> bool:
        return self.has_payouts and month > self.last_paid

    def month(self, month: str) -> MonthSummary:
        view, amounts = self._view, Counter[CharacterId]()
        paid, end = paid_in(view, month), view.through(month)
        for posting in (each for entry in paid for each in postings(entry)):
            amounts[posting.character] += posting.balance
        live = [each[-1] for each in self._in_month(month) if type(each[-1].event) is not Voided]
        sections = self._presenter.sections.items()
        return MonthSummary(
            month,
            self._is_open(month),
            dict(amounts.most_common()),
            view.history.seal(paid[-1].commit) if paid and self.has_payouts else "",
            [self.evening(each.original) for each in live if isinstance(each.event, SessionHeld)],
            dict(Counter(standing(each).on for each in self._in_month(month))),
            {title: make(end) for title, make in sections if title != "Payouts"},
        )

    @cached_property
    def _last_payouts(self) -> dict[CharacterId, int]:
        closes = paid_in(self._view, self.last_paid) if self.last_paid else []
        paid = (each for close in closes for each in getattr(close.event, "payouts", ()))
        return {each.character: total(each.lines) for each in paid}

    def last_payout(self, who: CharacterId) -> int | None:
        """None if the last closed month did not pay this character."""
        return self._last_payouts.get(who)

    def workings(self, who: CharacterId, month: str) -> Workings:
        view, who = self._view, self._known(who)
        own = [
            entry
            for entry in paid_in(view, month)
            if self.has_payouts or any(each.character == who for each in postings(entry))
        ]
        if self._is_open(month) or last_day(month) < view.campaign.characters[who].joined:
            lines = []
        elif self._table.workings:
            lines = self._table.workings(view, who, month)
        else:
            lines = [self._itemised(who, entry) for entry in own]
        history = [restatements_of(view, who, view.versions.of(each.original)) for each in own]
        return Workings(self._is_open(month), sum(each.amount for each in lines), lines, history)

    def _itemised(self, who: CharacterId, entry: Entry) -> Working:
        details = self.entry(entry.original)
        amount = change_for(entry, who)
        texts = [details.line.remark, *(each.basis for each in details.price)]
        return Working(details.line.text, amount, list(filter(None, texts)), [entry.original])

    def item(self, number: int) -> Item | None:
        """The request or the dispute that an entry is, or that it answers."""
        items = self._view.campaign.inbox.items()
        found = next((raised for raised, each in items if number in (raised, each.answer)), 0)
        return item_of(self._view, found) if found else None

    def disputes(self, about: int | str, who: CharacterId | None = None) -> list[Item]:
        """Those about an entry, or about a character's month."""
        items = self._view.campaign.inbox.items()
        return [
            item_of(self._view, number)
            for number, each in items
            if each.disputes == about and who in (None, each.character)
        ]

    def restated_with(self, number: int) -> tuple[list[str], str]:
        """The months whose payouts an entry's commit restated, and that commit's seal."""
        commit = (history := self._view.history).commit_of(number)
        closes = (each for each in commit if each.replaces and isinstance(each.event, Closing))
        return [month_of(each.on) for each in closes], history.seal(commit[-1].number)

    def items(self, first: int, most: int) -> tuple[list[Item], int]:
        """Some of the requests and disputes, newest first, and how many there are."""
        numbers = sorted(self._view.campaign.inbox, reverse=True)
        return [item_of(self._view, each) for each in numbers[first : first + most]], len(numbers)
