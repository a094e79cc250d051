"""Proving the whole ledger, replaying one month, and comparing two views."""

from datetime import date
from typing import Any

import click

from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.output import progress, show
from plotledger.cli.verbs import BALLOTS, READING, Options, does, reads, wants_json
from plotledger.ledger import (
    Refusal,
    View,
    day_or_month_end,
    parse_known_at,
    reports,
    verdict_on_refusal,
)
from plotledger.ledger import verify as verify_history

# With fewer entries, drawing a progress bar would take as long as the check.
WORTH_A_BAR = 100_000


def _show_audit(report: reports.Verification | reports.Replay) -> None:
    disputed = report.problem and report.problem.differences
    advice = ["See `verify --seal SEAL`, and `restate --reason TEXT`."] if disputed else []
    show(report, as_json=wants_json(), advice=advice)
    if not report.ok:
        click.get_current_context().exit(1)


@does("verify", "verify --seal 57-3f1c...", *READING)
@click.option(
    "--seal", "seals", multiple=True, metavar="SEAL", help="A seal that was posted earlier."
)
def verify(
    seals: tuple[str, ...], as_of: date | None, known_at: int | date | None, as_json: bool
) -> None:
    """Check every hash, and work out every amount again.

    Only a seal proves that nothing up to it was rewritten or cut off. Uses no cache and changes
    no byte.
    """
    try:
        history = chosen_ledger().ledger.book(known_at, cache=False)
        with progress(
            "Verifying", len(history.months), shown=history.last > WORTH_A_BAR
        ) as advance:
            verdict = verify_history(history, seals, as_of, advance)
    except Refusal as refusal:
        verdict = verdict_on_refusal(chosen_ledger().location, refusal, seals)
    _show_audit(reports.verification(verdict))


@reads("replay", "replay 2026-03", BALLOTS)
@click.argument("month")
def replay(view: View, month: str, ballots: bool) -> None:
    """Walk a month with running totals, and recompute it."""
    _show_audit(reports.replay(view, month, ballots=ballots))


def _view_options(text: str) -> dict[str, Any]:
    found = parse_known_at(text)
    return {"as_of": day_or_month_end(text)} if type(found) is date else {"known_at": found}


@does("diff", "diff 2026-02 2026-03\ndiff 57 --as-of 2026-03", *READING)
@click.argument("before", metavar="FROM", type=_view_options)
@click.argument("after", metavar="[TO]", type=_view_options, required=False)
def diff(before: Options, after: Options | None, as_json: bool, **shared: Any) -> None:
    """Compare two dates, or before and after a correction.

    A date or month is read as --as-of, and an entry number or a time as --known-at. TO defaults
    to now. The options hold for both sides.
    """
    old, new = (chosen_ledger().ledger.read(**shared | point) for point in (before, after or {}))
    show(reports.diff(old, new), as_json=as_json)
