"""Proving the whole ledger, and replaying one month."""

from collections.abc import Iterator
from contextlib import closing
from datetime import date
from typing import Any

import click
import msgspec

from plotledger.cli.commands.log import scores_data, scores_text
from plotledger.cli.desk import desk
from plotledger.cli.games import Names, face_of
from plotledger.cli.output import Block, Heading, Report, Seal, Table, progress, show
from plotledger.cli.verbs import BALLOTS, READING, does, reads
from plotledger.cli.wording import describe, holding, in_debt, with_remarks
from plotledger.data.events import Closing, kind_of
from plotledger.ledger import Damaged, Refusal, Verdict, View, audit, history
from plotledger.ledger.audit import Problem
from plotledger.ledger.chain import checked_seal
from plotledger.ledger.dates import checked_month
from plotledger.ledger.store import open_store
from plotledger.ledger.words import counted
from plotledger.projections.accounts import differences

UNCHECKED = (
    "This is a players' copy, without scores. Not checked, except that the ballots cast allow "
    "them: ratings Plot, Producer's Choice and Player's Choice."
)


def _disputed(problem: Problem, names: Names) -> list[dict[str, Any]]:
    if not (problem.actual and problem.expected):
        return []
    rows: list[dict[str, Any]] = [
        {
            "what": f"{names(each.character)}: {each.label}",
            "expected": each.now,
            "actual": each.was,
            "difference": each.was - each.now,
        }
        for each in differences(problem.actual, problem.expected)
    ]
    actual, expected = (
        msgspec.structs.asdict(each.event) for each in (problem.actual, problem.expected)
    )
    others = [
        key
        for key in actual
        if actual[key] != expected[key] and not (rows and key in ("price", "payouts"))
    ]
    return rows + [
        {"what": key, "expected": expected[key], "actual": actual[key], "difference": None}
        for key in others
    ]


def problem_report(problem: Problem | None, names: Names) -> Report:
    if not problem:
        return Report({"problem": None}, [])
    rows = _disputed(problem, names)
    blocks: list[Block] = [
        Heading(f"FAILED at entry {problem.number}: {problem.cause.rstrip('.')}.")
    ]
    if rows:
        cells = [["" if cell is None else cell for cell in row.values()] for row in rows]
        blocks += [
            Table(("What", ">Expected", ">Actual", ">Difference"), cells),
            "The book may have been rewritten, which `verify --seal` shows. If its seals hold and "
            "an upgrade changed this outcome, the GM records that with `restate --reason TEXT`.",
        ]
    else:
        blocks.append("Ask the GM for a copy or an export that passes.")
    data = {"entry": problem.number, "cause": problem.cause, "differences": rows}
    return Report({"problem": data}, blocks, ok=False)


def _why_unreadable(refusal: Refusal, seals: tuple[str, ...]) -> Problem:
    """A broken seal comes first, even for a ledger that is too far rewritten to open."""
    if seals:
        with closing(open_store(desk().location)) as store:
            if broken := audit.broken_seal(store, seals):
                return broken
    if isinstance(refusal, Damaged):
        return Problem(refusal.number, refusal.problem)
    raise refusal


@does("verify", "verify --seal 57-3f1c...", *READING)
@click.option(
    "--seal", "seals", multiple=True, metavar="SEAL", help="A seal that was posted earlier."
)
def verify(
    seals: tuple[str, ...], as_of: date | None, known_at: int | date | None, as_json: bool
) -> None:
    """Check every hash, and decide every entry again.

    Only a seal proves that nothing up to it was rewritten or cut off. Uses no cache and changes
    no byte.
    """
    withheld = False
    try:
        book = desk().ledger.book(known_at, cache=False)
        withheld = book.store.withheld
        with progress("Verifying", book.last) as advance:
            verdict = audit.verify(book, seals, as_of, advance)
    except Refusal as refusal:
        verdict = Verdict(0, "", _why_unreadable(refusal, seals))
    found = problem_report(
        verdict.problem, lambda number: verdict.names.get(number, f"character {number}")
    )
    blocks = list(found.blocks)
    if verdict.ok:
        scope = f" up to {as_of}" if as_of else ""
        count = counted(verdict.entries, "entry", "entries")
        blocks.append(
            Heading(f"OK: {count}. The chain is whole, and every outcome{scope} is right.")
        )
        blocks += [
            f"Nothing up to entry {checked_seal(seal)[0]} has changed since it was sealed."
            for seal in seals
        ]
        blocks += [*in_debt(verdict.debts), *holding({UNCHECKED: withheld}), Seal(verdict.seal)]
    data = {
        "ok": verdict.ok,
        "entries": verdict.entries,
        "seal": verdict.seal,
        "debts": verdict.debts,
    }
    show(
        Report(data | found.data | {"unchecked": UNCHECKED if withheld else None}, blocks),
        as_json=as_json,
    )
    if not verdict.ok:
        click.get_current_context().exit(1)


@reads("replay", "replay 2026-03", BALLOTS)
@click.argument("month")
def replay(view: View, month: str, ballots: bool) -> Report:
    """Walk a month with running totals, and recompute it."""
    month, face, names = checked_month(month), face_of(view.game.name), view.name_of
    steps, problem = history.replay(view, month)
    found, withheld = problem_report(problem, names), view.book.store.withheld

    def blocks() -> Iterator[Block]:
        yield Heading(f"{view.campaign.name}: {month}, entry by entry")
        for step in steps:
            entry = step.entry
            text = with_remarks(describe(entry, face, names), entry, view.purpose(entry))
            scores = scores_text(entry) if ballots else ""
            yield f"{entry.original:>5}  {entry.on}  {text}{scores}"
            for who, account in step.accounts.items():
                worth = f"{view.game.net_worth.lower()} {account.net_worth}"
                yield f"{'':21}{names(who)}: balance {account.balance}, {worth}"
            if isinstance(entry.event, Closing):
                yield from ("", *face.details(entry.event, names))
        yield from ("", *found.blocks)
        if not problem:
            yield "Recomputed from the facts: every outcome is as it was issued."
        if withheld:
            yield UNCHECKED

    rows = (
        {
            "entry": step.entry.original,
            "kind": kind_of(step.entry.event),
            "on": step.entry.on,
            "description": describe(step.entry, face, names),
            "totals": {names(who): account for who, account in step.accounts.items()},
            **({"ballots": scores_data(step.entry)} if ballots else {}),
        }
        for step in steps
    )
    data = {
        "month": month,
        "ok": found.ok,
        "entries": rows,
        "unchecked": UNCHECKED if withheld else None,
    }
    return Report(data | found.data, blocks(), found.ok)
