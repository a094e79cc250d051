"""A commit in words for the whole table, in short lines, since a phone would wrap a table's rows.

Ratings are never listed, since the characters that a late ballot rated would give its voter away.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter

from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import Closing
from plotledger.data.inbox import Answered, Disputed
from plotledger.data.private import PUBLIC_REASON
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.knock_on import MOST_LISTED, knock_on
from plotledger.ledger.reports.receipts import summary_of
from plotledger.ledger.reports.wording import reason_for_players
from plotledger.ledger.reports.written import written_entry
from plotledger.ledger.table.figures import figures_of
from plotledger.ledger.table.inbox_items import figures_text
from plotledger.ledger.table.seals import calls_for_seal
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import plain
from plotledger.ledger.text.words import cited, counted, listed, signed
from plotledger.ledger.write.receipt import last_receipt
from plotledger.projections.accounts import total

# How many of one commit's closes, rulings and reasons are posted, or of a long commit's entries.
FEW = 3
# An entry's line can hold a title or a quote of any length.
LONGEST_DESCRIPTION = 300


def _short(line: str) -> str:
    return line[:LONGEST_DESCRIPTION] + "…" * (len(line) > LONGEST_DESCRIPTION)


def _and_more(items: Sequence[object], shown: int, singular: str, plural: str = "") -> list[str]:
    more = len(items) - shown
    return [f"And {counted(more, singular, plural)}."] if more > 0 else []


class CommitNews:
    """It tells of the last commit that `view` knows of. The view must be without scores."""

    def __init__(self, view: View) -> None:
        self._view, self._receipt = view, last_receipt(view.history)

    def lines(self) -> Iterator[str]:
        entries = self._receipt.entries
        sealed = [each for each in entries if calls_for_seal(each, self._view.history)]
        typed = (each for each in sealed if not (each.replaces or each.automatic))
        new = [each for each in typed if isinstance(each.event, Closing | Answered)]
        closes = [each for each in new if isinstance(each.event, Closing)]
        rulings = [each for each in new if isinstance(each.event, Answered)]
        parts = [*map(self._ruling, rulings[:FEW]), *map(self._close, closes[-FEW:])]
        if len(sealed) > len(new):
            parts.append(self._correction(told={each.number for each in new}))
        yield f"{self._view.history.latest.name}, {cited(each.number for each in entries)}"
        for part in parts:
            yield from ("", *part)
        yield from _and_more(rulings, FEW, "more answered dispute")
        yield from _and_more(closes, FEW, "earlier close")

    def _close(self, entry: Entry) -> Iterator[str]:
        assert isinstance(entry.event, Closing)
        payouts = sorted(entry.event.payouts, key=lambda each: -total(each.lines))
        paid = f"Payouts in {self._view.game.currency}:" if payouts else "Nobody played."
        yield f"{month_of(entry.on)} is closed. {paid}"
        for each in payouts:
            items = ", ".join(f"{line.label} {line.amount}" for line in each.lines if line.amount)
            name = self._receipt.name_of(each.character)
            yield f"{name} {signed(total(each.lines))}" + f" ({items})" * bool(items)

    def _ruling(self, entry: Entry) -> Iterator[str]:
        assert isinstance(entry.event, Answered)
        view, number = self._view, entry.event.number
        dispute = view.history.entry(number).event
        assert isinstance(dispute, Disputed)
        name, about = view.name_of(dispute.character), dispute.month or f"entry {dispute.entry}"
        yield f"Dispute {number} is answered."
        yield f"{name} disputed {about}: “{dispute.text}”"
        yield f"Ruling: {reason_for_players(view, entry)}"
        now = figures_of(view, dispute.character, dispute.entry, dispute.month)
        if now == dispute.figures:
            yield _short(f"It stands at: {figures_text(now)}")
        else:
            yield _short(f"It stood at: {figures_text(dispute.figures)}")
            yield _short(f"It became: {figures_text(now)}")

    def _is_rating(self, entry: Entry) -> bool:
        before = self._receipt.superseded.get(entry.replaces, entry)
        return entry.event.private_remarks or before.event.private_remarks

    def _correction(self, told: set[int]) -> Iterator[str]:
        entries = [e for e in self._receipt.entries if e.number not in told and not is_move(e)]
        typed = [each for each in entries if not each.automatic]
        public = [each for each in typed if not self._is_rating(each)]
        # Corrections come first, since a long commit's other entries are mostly plain play.
        public.sort(key=lambda each: not each.replaces)
        yield "The book was corrected."
        if is_long := len(public) > MOST_LISTED:
            yield summary_of(typed, self._receipt.superseded)
        yield from self._listed(public, FEW if is_long else MOST_LISTED)
        if len(public) < len(typed):
            yield f"{PUBLIC_REASON}."
        yield from self._reasons(public if typed else entries[:1])
        restated = [
            each
            for each in entries
            if each.automatic and not (isinstance(each.event, Closing) or self._is_rating(each))
        ]
        yield from self._listed(restated, FEW)
        yield from self._amounts(told)

    def _listed(self, entries: list[Entry], most: int) -> Iterator[str]:
        for entry in entries[:most]:
            written = replace(written_entry(self._receipt, entry, alone=False), details=None)
            yield from map(_short, plain(written.blocks()))
        yield from _and_more(entries, most, "more entry", "more entries")

    def _reasons(self, entries: list[Entry]) -> Iterator[str]:
        distinct = {each.reason: each for each in entries if each.reason}.values()
        reasons = (reason_for_players(self._view, each) for each in islice(distinct, FEW))
        return (f"Reason: {each}" for each in dict.fromkeys(reasons) if each != PUBLIC_REASON)

    def _amounts(self, told: set[int]) -> Iterator[str]:
        rest = [each for each in self._receipt.entries if each.number not in told]
        effects = knock_on(replace(self._receipt, entries=rest))
        # Older entries come first, so a long script's new ones cannot crowd them out.
        subject = attrgetter("entry", "month", "character")
        changes = sorted(effects.changes, key=subject)
        rows = [
            f"{who}, {month} (entry {entry}): "
            + listed(f"{each.line} {each.was} to {each.now}" for each in lines)
            for (entry, month, who), lines in groupby(changes, subject)
        ]
        yield from ["", "Amounts that changed:"] * bool(rows)
        yield from rows[:MOST_LISTED]
        yield from _and_more(rows, MOST_LISTED, "more change")
        yield from effects.in_all()
