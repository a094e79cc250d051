"""What the pages show of characters and months. Any player may read all of it."""

from collections import Counter, defaultdict
from datetime import date
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Line, Personal, SessionHeld, Voided
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.characters import (
    CharacterSheet,
    Standing,
    Statement,
    Terms,
    sheet_of,
    statement_of,
)
from plotledger.ledger.reports.charts import Chart, gap_chart
from plotledger.ledger.reports.restatements import Restatements, restatements_of
from plotledger.ledger.reports.wording import json_date
from plotledger.ledger.table.entry_lines import EntryLine, shown_version
from plotledger.ledger.table.entry_view import EntryView, Evening
from plotledger.ledger.table.figures import paid_in
from plotledger.ledger.table.game_table import Trait, Working, table_for
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.table.seals import SealedCommit, sealed_among
from plotledger.ledger.text.dates import last_day, month_of
from plotledger.ledger.text.names import same
from plotledger.ledger.text.report import Report
from plotledger.projections.accounts import change_for, postings, price_in, total


class MonthSummary(Struct, frozen=True):
    month: str
    # It is still to be paid. Never so in a game without payouts.
    is_open: bool
    # What it came to for each character, line by line. The best paid come first.
    amounts: dict[CharacterId, list[Line]]
    # The commits that paid, corrected or restated it, latest first.
    sealed: list[SealedCommit]
    sessions: list[Evening]
    # How many entries each day has.
    days: dict[date, int]


class Workings(Struct, frozen=True):
    """Why a character's month came to what it did."""

    is_open: bool
    total: int
    lines: list[Working]
    history: list[Restatements]


class TableView(EntryView):
    """Characters go by their ids here, so that an address outlasts a rename."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._table, self.terms = table_for(view.game.name), Terms.of(view.game)
        self.words, self.has_payouts = self._table.words, bool(view.game.closing)

    @cached_property
    def characters(self) -> dict[CharacterId, Standing]:
        """In the order of the standings."""
        ids = {each.name: who for who, each in self._view.campaign.characters.items()}
        return {ids[each.name]: each for each in self.standings().characters}

    @cached_property
    def months(self) -> list[str]:
        return self._view.months()

    @cached_property
    def years(self) -> list[int]:
        """The years that statements are divided into. Up to twelve months, they are not divided."""
        return sorted({int(each[:4]) for each in self.months}) if len(self.months) > 12 else []

    @property
    def last_paid(self) -> str:
        return self._view.campaign.closed_through

    def at_end_of(self, month: str) -> TableView:
        """It uses today's names, since a character's old name may now be a newcomer's."""

        def make() -> TableView:
            end = self._view.through(month)
            players = end.campaign.player_names = self._view.campaign.player_names
            for who, each in end.campaign.characters.items():
                each.name, each.player = self._view.name_of(who), players.now(each.player_id)
            return TableView(end)

        return self._memo(("end", month), make)

    def _known(self, who: CharacterId) -> CharacterId:
        """The same id, or a refusal if no character has it on this date."""
        if who not in self._view.campaign.characters:
            raise NotFound("character on this date")
        return who

    def other_names(self, who: CharacterId) -> list[str]:
        """The other names that she has had."""
        character = self._view.campaign.characters[who]
        return [*{name: None for *_, name in character.names if name != character.name}]

    def namesakes(self, who: CharacterId) -> list[CharacterId]:
        """The others who once had her name."""
        name, cast = self._view.name_of(who), self._view.campaign.characters.items()
        return [other for other, each in cast if other != who and same(name, each.former_names)]

    def joined(self, who: CharacterId) -> date | None:
        return json_date(self._view.campaign.characters[who].joined)

    def months_of(self, who: CharacterId) -> list[str]:
        """The months since she joined. If she has retired, they end with her last session."""
        character = self._view.campaign.characters[self._known(who)]
        first = last = month_of(character.joined)
        if not character.retired:
            last = self.months[-1]
        elif character.last_session:
            last = month_of(character.last_session[0])
        return [month for month in self.months if first <= month <= last]

    def last_played(self, who: CharacterId) -> str | None:
        """The month of her last session, or else her last month."""
        last = self._view.campaign.characters[self._known(who)].last_session
        return month_of(last[0]) if last else next(reversed(self.months_of(who)), None)

    def sheet_of(self, who: CharacterId) -> CharacterSheet:
        return sheet_of(self._view, self._known(who))

    def traits(self, who: CharacterId) -> list[Trait]:
        return self._table.traits(self._view, self._known(who))

    def records(self, who: CharacterId) -> dict[str, Report]:
        """What her rolls have added up to, by title."""
        return self._table.records(self._view, self._known(who))

    def rolls(self, who: CharacterId, month: str) -> dict[date, list[EntryLine]]:
        """Her rolls in a month, night by night."""

        def find() -> dict[CharacterId, list[list[Entry]]]:
            found = defaultdict(list)
            for each in self._in_month(month):
                found[getattr(shown_version(each).event, "character", 0)].append(each)
            return found

        nights = defaultdict(list)
        for line in map(self._line, self._memo(("by character", month), find).get(who, ())):
            if line.result and line.on:
                nights[line.on].append(line)
        return nights

    def charts(self) -> list[Chart]:
        return self._memo("charts", super().charts)

    def recent_gaps(self, months: int) -> Chart:
        return self._memo(("gaps", months), lambda: gap_chart(self._view, self.months[-months:]))

    def statement_for(self, who: CharacterId, year: int | None) -> Statement:
        """One calendar year of a statement, or with None its last twelve months."""
        first, last = self._span_of(year)
        end = self._view.through(last)
        rows = self._memo(("statements", year), lambda: end.statements(since=first))
        return statement_of(self._view, who, rows[self._known(who)])

    def _span_of(self, year: int | None) -> tuple[str, str]:
        """The first and the last month of a part of a statement.

        The earliest part also has all that came before play began, and the latest all since.
        """
        months = [each for each in self.months if each[:4] == str(year)] or self.months[-12:]
        first = "" if months[0] == self.months[0] else months[0]
        return first, month_of(self.as_of) if months[-1] == self.months[-1] else months[-1]

    def struck_out(self, who: CharacterId, year: int | None) -> list[EntryLine]:
        """Her voided purchases, grants and transfers, for one part of her statement."""

        def find() -> list[Entry]:
            first, last = self._span_of(year)
            filed = (each for each in self.filed_months if first <= each <= last)
            entries = (entry for each in filed for entry in self._view.history.entries_in(each))
            voids = (each for each in entries if type(each.event) is Voided)
            struck = (self.versions(each.replaces) for each in voids if self._is_in_force(each))
            return [
                entry for entry in map(shown_version, struck) if isinstance(entry.event, Personal)
            ]

        changes = ((each, change_for(each, who)) for each in self._memo(("struck", year), find))
        return [
            replace(self.line(each.original), change=change) for each, change in changes if change
        ]

    def _is_in_force(self, void: Entry) -> bool:
        return void.on <= self.as_of and self.versions(void.replaces)[-1].number == void.number

    def is_open(self, month: str) -> bool:
        return self.has_payouts and month > self.last_paid

    def _paid_in(self, month: str) -> list[Entry]:
        return self._memo(("paid", month), lambda: paid_in(self._view, month))

    def amounts(self, month: str) -> dict[CharacterId, list[Line]]:
        """What a month came to for each character, line by line. The best paid come first."""
        found = defaultdict[CharacterId, Counter[str]](Counter)
        for posting in (each for entry in self._paid_in(month) for each in postings(entry)):
            found[posting.character][posting.label] += posting.balance
        ranked = sorted(found, key=lambda who: -found[who].total())
        return {who: [Line(*each) for each in found[who].items()] for who in ranked}

    def month(self, month: str) -> MonthSummary:
        live = [each[-1] for each in self._in_month(month) if type(each[-1].event) is not Voided]
        return MonthSummary(
            month,
            self.is_open(month),
            self.amounts(month),
            sealed_among(self._view, self._view.history.entries_in(month)),
            [self.evening(each.original) for each in live if isinstance(each.event, SessionHeld)],
            dict(Counter(shown_version(each).on for each in self._in_month(month))),
        )

    @cached_property
    def last_payouts(self) -> dict[CharacterId, int]:
        """What the last closed month paid each character."""
        found = self.amounts(self.last_paid) if self.last_paid else {}
        return {who: total(lines) for who, lines in found.items()}

    def workings(self, who: CharacterId, month: str) -> Workings:
        return self._memo((self._known(who), month), lambda: self._workings(who, month))

    def _workings(self, who: CharacterId, month: str) -> Workings:
        view, explain = self._view, self._table.workings
        own = [
            entry
            for entry in self._paid_in(month)
            if self.has_payouts or any(each.character == who for each in postings(entry))
        ]
        if self.is_open(month) or last_day(month) < view.campaign.characters[who].joined:
            lines = []
        elif explain:
            lines = self._memo(("workings", month), lambda: explain(view, month))(who)
        else:
            lines = [self._itemised(who, entry) for entry in own]
        history = [restatements_of(view, who, view.versions.of(each.original)) for each in own]
        return Workings(self.is_open(month), sum(each.amount for each in lines), lines, history)

    def _itemised(self, who: CharacterId, entry: Entry) -> Working:
        line = self.line(entry.original)
        price = price_in(entry.event)
        texts = filter(None, [line.remark, *(each.basis for each in price)])
        return Working(line.text, change_for(entry, who), list(texts), [entry.original])
