"""What a write did, in words: its entries, their price, and what follows from them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import Closing, Voided, kind_of
from plotledger.ledger.reports.knock_on import MOST_LISTED, KnockOn, knock_on
from plotledger.ledger.reports.presenter import EventData, presenter_for
from plotledger.ledger.reports.wording import NOT_WRITTEN, in_debt
from plotledger.ledger.reports.written import WrittenEntry, written_entry
from plotledger.ledger.text.report import Block, Report, Seal
from plotledger.ledger.text.words import cited
from plotledger.ledger.write.receipt import Aside, Preface, Receipt


class ReceiptReport(Report, kw_only=True):
    """It holds no score. Its JSON has the fields of `findings` and `knock_on` beside its own."""

    # The numbers that were stored, and the first one's event.
    entries: list[int]
    event: EventData | None
    dry_run: bool
    repeated: bool
    # What each character in debt owes, by name.
    debts: dict[str, int]
    seal: str | None
    changed_box: bool
    # These two are there if the commit has a spend.
    cost: int | UnsetType = UNSET
    shortfall: int | UnsetType = UNSET
    # Why a quoted spend would be refused.
    unaffordable: str = ""
    # For a long commit, how many entries of each kind it has. Only results and the last close
    # are then listed.
    summary: str = ""
    written: list[WrittenEntry]
    # For JSON, each roll that has a result: its entry and its event.
    results: list[dict[str, object]]
    findings: list[Report]
    knock_on: KnockOn
    # The commit pays a month or restates one, so its seal is shown, for posting.
    closes: bool
    # The time of the last entry before it, if the writer's clock is behind that.
    clock_behind: datetime | None
    clock_was_reset: bool
    runs_ahead: bool

    def fields(self) -> dict[str, object]:
        own = super().fields()
        for part in self.knock_on, *self.findings:
            own |= part.fields()
        return {name: own[name] for name in own if name not in ("findings", "knock_on", "written")}

    def _about_the_write(self) -> Iterator[str]:
        if self.repeated:
            yield "The earlier try was stored after all, so nothing new was written."
        elif self.clock_behind:
            yield (
                "This computer's clock is behind the last entry's time, "
                f"{self.clock_behind:%Y-%m-%d %H:%M} UTC. If it is wrong, put it right and check "
                "this entry's date."
            )
        elif self.clock_was_reset:
            yield "The entries before this were written under a clock that was ahead."
        if self.runs_ahead:
            yield (
                "Some entries are dated after today. "
                "This receipt counts them, and the standings do not."
            )

    def blocks(self) -> Iterator[Block]:
        later = [each for each in self.findings if not isinstance(each, Preface)]
        for preface in (each for each in self.findings if isinstance(each, Preface)):
            yield from preface.blocks()
        if self.summary:
            yield self.summary
        for part in *self.written, *later, self.knock_on:
            yield from part.blocks()
        yield from self._about_the_write()
        if self.unaffordable:
            yield self.unaffordable
        yield from in_debt({name: -owed for name, owed in self.debts.items()})
        if self.dry_run:
            yield NOT_WRITTEN
        elif not (self.seal or self.changed_box):
            yield "Nothing to write."
        elif self.closes and self.seal:
            yield from ("", Seal(self.seal))


def summary_of(own: list[Entry], superseded: Mapping[int, Entry]) -> str:
    def kind(entry: Entry) -> str:
        old = isinstance(entry.event, Voided) and superseded.get(entry.replaces)
        return f"voided {kind_of(old.event)}" if old else kind_of(entry.event)

    kinds = Counter(map(kind, own)).most_common()
    numbers = cited(entry.number for entry in own).capitalize()
    return f"{numbers}: {', '.join(f'{kind} ×{count:,}' for kind, count in kinds)}."


def _has_result(entry: Entry) -> bool:
    """Whether the GM needs the receipt to learn how a roll came out."""
    event = entry.event
    told = (getattr(event, field, None) for field in ("result", "drawn", "dice"))
    return any(told) and not getattr(event, "source", "")


def receipt(receipt: Receipt, *, as_new: bool = False) -> ReceiptReport:
    """What a write did. `as_new` is for a correction that was no mistake, such as Plot added."""
    numbers = [entry.number for entry in receipt.entries]
    told = {each for part in receipt.findings if isinstance(part, Aside) for each in part.told_of}
    if told:
        receipt = replace(receipt, entries=[e for e in receipt.entries if e.number not in told])
    if as_new:
        first, *rest = receipt.entries
        others = {key: each for key, each in receipt.superseded.items() if key != first.replaces}
        receipt = replace(receipt, entries=[replace(first, replaces=0), *rest], superseded=others)
    own = shown = [entry for entry in receipt.entries if not entry.automatic]
    if long := len(own) > MOST_LISTED:
        closes = [entry for entry in own if isinstance(entry.event, Closing)]
        shown = [*filter(_has_result, own), *closes[-1:]]
    head, overdraft, cost = next(iter(receipt.entries), None), receipt.overdraft, receipt.cost
    presenter, names = presenter_for(receipt.game), receipt.name_of
    owed = {names(who): -balance for who, balance in receipt.balances.items() if balance < 0}
    return ReceiptReport(
        entries=[] if receipt.dry_run else numbers,
        event=presenter.data(head.event) if head else None,
        dry_run=receipt.dry_run,
        repeated=receipt.repeated,
        debts={} if overdraft else owed,
        seal=receipt.seal or None,
        changed_box=receipt.changed_box,
        cost=UNSET if cost is None else cost,
        shortfall=UNSET if cost is None else overdraft.shortfall if overdraft else 0,
        unaffordable=str(overdraft.refusal(names(overdraft.character))) if overdraft else "",
        summary=summary_of(own, receipt.superseded) if long else "",
        written=[
            written_entry(receipt, entry, alone=len(own) == 1 and not overdraft) for entry in shown
        ],
        results=[
            {"entry": entry.number, "event": presenter.data(entry.event)}
            for entry in filter(_has_result, shown)
        ],
        findings=receipt.findings,
        knock_on=knock_on(receipt),
        closes=any(isinstance(entry.event, Closing) for entry in receipt.entries),
        clock_behind=head.recorded_at if head and head.clock_behind else None,
        clock_was_reset=bool(head and head.clock_reset == head.number),
        runs_ahead=receipt.runs_ahead,
    )
