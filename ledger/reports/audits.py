"""What verifying the ledger found, and one month replayed."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import asdict, astuple

from plotledger.data.events import Closing, kind_of
from plotledger.ledger.read.audit import Problem, Verdict
from plotledger.ledger.read.changes import Step, replayed
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.ballots import ShownBallots, foe_text, is_withheld, secret_text
from plotledger.ledger.reports.characters import Terms
from plotledger.ledger.reports.presenter import NameOf, presenter_for
from plotledger.ledger.reports.wording import changes_between, describe, in_debt, remarks_on
from plotledger.ledger.text.dates import checked_month
from plotledger.ledger.text.report import Block, Heading, Report, Seal, Table
from plotledger.ledger.text.words import counted
from plotledger.projections.campaign import Account


class Discrepancy(Struct, frozen=True):
    """An amount or a field whose stored value is not what the rules give."""

    what: str
    expected: object
    actual: object
    # None unless it is an amount.
    difference: int | None


class Failure(Report):
    """The first entry that fails. It has differences if only its outcome is wrong."""

    entry: int
    cause: str
    differences: list[Discrepancy]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"FAILED at entry {self.entry}: {self.cause.rstrip('.')}.")
        if not self.differences:
            yield "Ask the GM for a copy or an export that passes."
            return
        rows = [
            ["" if cell is None else cell for cell in astuple(each)] for each in self.differences
        ]
        yield Table(("What", ">Expected", ">Actual", ">Difference"), rows)
        yield (
            "The book may have been rewritten, which a seal shows. If its seals hold and an "
            "upgrade changed this outcome, the GM can restate it."
        )


def _failure(problem: Problem | None, names: NameOf) -> Failure | None:
    if not problem:
        return None
    if not (problem.actual and problem.expected):
        return Failure(problem.number, problem.cause, [])
    amounts = [
        Discrepancy(f"{each.character}: {each.line}", each.now, each.was, each.was - each.now)
        for each in changes_between(problem.actual, problem.expected, names)
    ]
    actual, expected = asdict(problem.actual.event), asdict(problem.expected.event)
    others = [
        Discrepancy(key, expected[key], actual[key], None)
        for key in actual
        if actual[key] != expected[key] and not (amounts and key in ("price", "payouts"))
    ]
    return Failure(problem.number, problem.cause, amounts + others)


class Verification(Report):
    """A `Verdict`, whose fields of the same names mean the same."""

    ok: bool
    entries: int
    seal: str
    debts: dict[str, int]
    problem: Failure | None
    # What could not be checked, on a players' copy.
    unchecked: str | None
    as_of: date | None
    # The entries whose seals were given.
    sealed: list[int]

    def blocks(self) -> Iterator[Block]:
        if self.problem:
            yield from self.problem.blocks()
            return
        count = counted(self.entries, "entry", "entries")
        scope = f" up to {self.as_of}" if self.as_of else ""
        yield Heading(f"OK: {count}. The chain is whole, and every outcome{scope} is right.")
        for number in self.sealed:
            yield f"Nothing up to entry {number} has changed since it was sealed."
        yield from in_debt({name: -owed for name, owed in self.debts.items()})
        if self.unchecked:
            yield self.unchecked
        yield Seal(self.seal)


def verification(verdict: Verdict) -> Verification:
    """What `verify` found."""
    problem = _failure(verdict.problem, lambda who: verdict.names.get(who, f"character {who}"))
    unchecked = presenter_for(verdict.game).unchecked if verdict.withheld else None
    return Verification(
        verdict.ok,
        verdict.entries,
        verdict.seal,
        verdict.debts,
        problem,
        unchecked,
        verdict.as_of,
        verdict.sealed,
    )


class ReplayRow(Struct, frozen=True):
    """One live entry, as it was issued."""

    entry: int
    kind: str
    on: date
    description: str
    # Its reason and its note, in brackets.
    remarks: str
    # The accounts that it changed, as they stood after it.
    totals: dict[str, Account]
    # What a close paid.
    details: Report | None

    def text(self) -> str:
        return self.description + self.remarks


class ReplayRowWithBallots(ReplayRow, frozen=True):
    ballots: ShownBallots | None
    # A foe's ratings, in words.
    foe: str | None
    # It has scores, which this copy lacks.
    withheld: bool

    def text(self) -> str:
        return super().text() + secret_text(self.ballots, self.foe, withheld=self.withheld)


class Replay(Report):
    month: str
    ok: bool
    entries: list[ReplayRow]
    # What could not be checked, on a players' copy.
    unchecked: str | None
    problem: Failure | None
    campaign: str
    terms: Terms

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.campaign}: {self.month}, entry by entry")
        for row in self.entries:
            yield f"{row.entry:>5}  {row.on}  {row.text()}"
            for name, account in row.totals.items():
                worth = f"{self.terms.net_worth.lower()} {account.net_worth}"
                yield f"{'':21}{name}: balance {account.balance}, {worth}"
            if row.details:
                yield from ("", *row.details.blocks())
        yield ""
        if self.problem:
            yield from self.problem.blocks()
        else:
            yield "Recomputed from the facts: every outcome is as it was issued."
        if self.unchecked:
            yield self.unchecked


def replay(view: View, month: str, *, ballots: bool = False) -> Replay:
    """A month with running totals, and recomputed. `ballots` adds the private scores."""
    month, presenter, names = checked_month(month), presenter_for(view.game.name), view.name_of
    steps, problem = replayed(view, month)

    def row(step: Step) -> ReplayRow:
        entry = step.entry
        public = ReplayRow(
            entry.original,
            kind_of(entry.event),
            entry.on,
            describe(entry, presenter, names),
            remarks_on(entry, view.purpose(entry)),
            {names(who): account for who, account in step.accounts.items()},
            presenter.details(entry.event, names) if isinstance(entry.event, Closing) else None,
        )
        if not ballots:
            return public
        return ReplayRowWithBallots(
            **asdict(public),
            ballots=ShownBallots.of(entry),
            foe=foe_text(entry, presenter),
            withheld=is_withheld(entry),
        )

    unchecked = presenter.unchecked if view.history.withheld else None
    failure = _failure(problem, names)
    rows, terms = list(map(row, steps)), Terms.of(view.game)
    return Replay(month, not problem, rows, unchecked, failure, view.campaign.name, terms)
