"""What a write prints: its entries, their price, and who gained or lost what."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from plotledger.cli.games import Face, Names, face_of
from plotledger.cli.output import Block, Heading, Report, Seal, Table
from plotledger.cli.wording import (
    NOT_WRITTEN,
    change_data,
    cited,
    dated,
    describe,
    holding,
    in_debt,
    itemised,
    signed,
)
from plotledger.data.entries import Entry
from plotledger.data.events import Closing, Granted, Joined, Spend, Voided, kind_of
from plotledger.ledger import Ledger, Receipt
from plotledger.ledger.dates import month_of
from plotledger.ledger.lookup import is_move
from plotledger.ledger.words import counted, listed
from plotledger.projections.accounts import debts, differences, postings, total

MOST_LISTED = 12


def _changes(receipt: Receipt, names: Names) -> list[dict[str, Any]]:
    final = {entry.original: entry for entry in receipt.entries if not is_move(entry)}
    return [
        {"entry": original, "month": dated(entry.on)[:7], **change_data(difference, names)}
        for original, entry in final.items()
        if entry.automatic or original in receipt.superseded
        for difference in differences(receipt.superseded.get(original), entry)
    ]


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


def _knock_on(
    receipt: Receipt, changes: list[dict[str, Any]], face: Face, names: Names
) -> Iterator[Block]:
    automatic = [entry for entry in receipt.entries if entry.automatic and not is_move(entry)]
    if automatic:
        yield from ("", Heading(f"Restated because: {automatic[0].reason}"))
    for entry in automatic:
        old = receipt.superseded.get(entry.original)
        if not old:
            yield f"#{entry.number} pays {month_of(entry.on)}, which had been closed as empty."
        elif not isinstance(entry.event, Closing):
            text = describe(entry, face, names)
            yield f"#{entry.number}  {entry.on}  {text} [restates {entry.original}]"
    if changes:
        rows = [(*change.values(), signed(change["now"] - change["was"])) for change in changes]
        if not automatic:
            yield ""
        yield Table((">Entry", "Month", "Character", "Line", ">Was", ">Now", ">Change"), rows)
        net = Counter[str]()
        for change in changes:
            net[change["character"]] += change["now"] - change["was"]
        moves = [
            f"{name} {'gains' if amount > 0 else 'loses'} {abs(amount)}"
            for name, amount in net.items()
            if amount
        ]
        yield f"In all: {listed(moves, most=50) or 'no balance changes'}."
    elif receipt.superseded or _could_have_restated(receipt):
        yield "No balance changes."


def _could_have_restated(receipt: Receipt) -> bool:
    """Whether this is one late entry in a closed month, which moves no balance by itself."""
    match receipt.entries:
        case [entry] if entry.reason and not isinstance(entry.event, Spend | Granted | Closing):
            return month_of(entry.on) <= receipt.campaign.closed_through
    return False


def _results(result: object) -> list[Report]:
    if isinstance(result, list):
        return [report for item in result for report in _results(item)]
    return [result] if isinstance(result, Report) else []


def receipt_report(ledger: Ledger, receipt: Receipt, dry_run: bool) -> Report:
    face = face_of(ledger.game.name)

    def names(character: int) -> str:
        return receipt.names.get(character, f"character {character}")

    changes, overdraft = _changes(receipt, names), receipt.overdraft
    owed = {} if overdraft else debts(receipt.campaign)
    data: dict[str, Any] = {
        "entries": [] if dry_run else [entry.number for entry in receipt.entries],
        "dry_run": dry_run,
        "event": face.data(receipt.entries[0].event) if receipt.entries else None,
        "changes": changes,
        "debts": owed,
        "seal": receipt.seal or None,
    }
    if receipt.cost is not None:
        data |= {"cost": receipt.cost, "shortfall": overdraft.shortfall if overdraft else 0}
    blocks: list[Block] = []
    for report in _results(receipt.result):
        data |= report.data
        blocks += report.blocks
    blocks += [
        *_own(receipt, face, names, ledger.game.currency),
        *_knock_on(receipt, changes, face, names),
    ]
    blocks += [overdraft.explained(names(overdraft.character))] if overdraft else in_debt(owed)
    if dry_run:
        blocks.append(NOT_WRITTEN)
    elif not receipt.entries:
        blocks.append("Nothing to write.")
    elif any(isinstance(entry.event, Closing) for entry in receipt.entries):
        blocks += ["", Seal(receipt.seal)]
    return Report(data, blocks)
