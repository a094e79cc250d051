"""What a write prints: its entries, their price, and what follows from them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from plotledger.cli.games import Face, Names, face_of
from plotledger.cli.knock_on import MOST_LISTED, knock_on_report
from plotledger.cli.output import Block, Report, Seal, show, standing
from plotledger.cli.wording import (
    NOT_WRITTEN,
    cited,
    dated,
    describe,
    holding,
    in_debt,
    itemised,
)
from plotledger.data.entries import Entry
from plotledger.data.events import Closing, Granted, Joined, Spend, Voided, kind_of
from plotledger.ledger import Ledger, Receipt
from plotledger.ledger.words import counted, listed
from plotledger.projections.accounts import debts, postings, total


def _no_longer(old: Entry, new: Entry, face: Face) -> Iterator[str]:
    """What a replacement changed that its one line does not show, perhaps by leaving it out."""
    lost: list[str] = []
    if old.ballots and new.ballots:
        producer = old.ballots.producer and not new.ballots.producer
        fewer = len(old.ballots.peers) - len(new.ballots.peers)
        lost = holding(
            {"the Producer's ballot": producer, counted(fewer, "peer ballot"): fewer > 0}
        )
    elif isinstance(old.event, Joined):
        was, now = (set(_facts(msgspec.to_builtins(face.data(each.event)))) for each in (old, new))
        lost = sorted(was - now)
    if lost:
        yield f"It no longer has: {listed(lost, most=40)}."


def _facts(value: object, label: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _facts(inner, f"{label} {key}".strip())
    elif isinstance(value, list | tuple):
        yield from (f"{label} {item}" for item in value)
    else:
        yield f"{label} {value}"


def _own(receipt: Receipt, face: Face, names: Names, currency: str) -> Iterator[Block]:
    own = [entry for entry in receipt.entries if not entry.automatic]
    if len(own) > MOST_LISTED:
        kinds = Counter(kind_of(entry.event) for entry in own).most_common()
        numbers = cited(entry.number for entry in own).capitalize()
        yield f"{numbers}: {', '.join(f'{kind} ×{count:,}' for kind, count in kinds)}."
        own = [entry for entry in own if isinstance(entry.event, Closing)][-1:]
    alone = len(own) == 1 and not receipt.overdraft
    for entry in own:
        event, old = entry.event, receipt.superseded.get(entry.replaces)
        text = describe(entry, face, names)
        if old and isinstance(event, Voided):
            text += f": {describe(old, face, names)}"
        yield f"#{entry.number}  {dated(entry.on)}  {text}"
        if old and not isinstance(event, Voided):
            moved_from = f" of {dated(old.on)}" if old.on != entry.on else ""
            yield f"Replaces entry {entry.replaces}{moved_from}: {describe(old, face, names)}"
            yield from _no_longer(old, entry, face)
        if isinstance(event, Spend) and event.price:
            items = f" {itemised(event.price)}." if event.price[1:] or event.price[0].basis else ""
            yield f"Price in {currency}: {total(event.price)}.{items}"
        if isinstance(event, Spend | Granted) and postings(entry) and alone:
            balance = receipt.campaign.accounts[event.character].balance
            verb = "is now" if receipt.seal else "would be"
            yield f"{names(event.character)}'s balance {verb} {balance}."
        yield from face.details(event, names)


def _about_the_write(receipt: Receipt) -> Iterator[str]:
    if receipt.repeated:
        yield (
            "The earlier try was stored after all, so nothing new was written. "
            "If you meant it twice, run it once more."
        )
    elif receipt.entries and (first := receipt.entries[0]).clock_behind:
        yield (
            "This computer's clock is behind the last entry's time, "
            f"{first.recorded_at:%Y-%m-%d %H:%M} UTC. If it is wrong, put it right and check this "
            "entry's date. If it is right, run `plotledger reset-clock --reason TEXT`."
        )
    elif receipt.entries and first.clock_reset == first.number:
        yield "The entries before this were written under a clock that was ahead."
    if receipt.runs_ahead:
        yield (
            "Some entries are dated after today. This receipt counts them, and the standings do "
            "not. Find them in `log`, and correct them with --replaces and --on."
        )


def _results(result: object) -> list[Report]:
    if isinstance(result, list):
        return [report for item in result for report in _results(item)]
    return [result] if isinstance(result, Report) else []


def _receipt_report(ledger: Ledger, receipt: Receipt, dry_run: bool) -> Report:
    face = face_of(ledger.game.name)

    def names(character: int) -> str:
        return receipt.names.get(character, f"character {character}")

    knock_on = knock_on_report(receipt, face, names, ledger.game.net_worth)
    overdraft = receipt.overdraft
    owed = {} if overdraft else debts(receipt.campaign)
    data: dict[str, Any] = {
        "entries": [] if dry_run else [entry.number for entry in receipt.entries],
        "dry_run": dry_run,
        "event": face.data(receipt.entries[0].event) if receipt.entries else None,
        **knock_on.data,
        "repeated": receipt.repeated,
        "debts": owed,
        "seal": receipt.seal or None,
    }
    if receipt.cost is not None:
        data |= {"cost": receipt.cost, "shortfall": overdraft.shortfall if overdraft else 0}
    blocks: list[Block] = []
    for report in _results(receipt.result):
        data |= report.data
        blocks += report.blocks
    closing = face.closing(receipt.closed, names) if receipt.closed else Report({}, [])
    data |= closing.data
    blocks += [
        *_own(receipt, face, names, ledger.game.currency),
        *closing.blocks,
        *knock_on.blocks,
        *_about_the_write(receipt),
    ]
    blocks += [overdraft.explained(names(overdraft.character))] if overdraft else in_debt(owed)
    if dry_run:
        blocks.append(NOT_WRITTEN)
    elif not receipt.entries:
        blocks.append("Nothing to write.")
    elif any(isinstance(entry.event, Closing) for entry in receipt.entries):
        blocks += ["", Seal(receipt.seal)]
    return Report(data, blocks)


def show_receipt(ledger: Ledger, receipt: Receipt, dry_run: bool, as_json: bool = False) -> None:
    numbers = cited(entry.number for entry in receipt.entries)
    with standing(receipt.seal and f"This was stored as {numbers}"):
        show(_receipt_report(ledger, receipt, dry_run), as_json=as_json)
