"""One try at a commit: stage a command, settle it, chain it and store it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date

from msgspec import msgpack
from msgspec.structs import replace

from plotledger.data import FORMAT
from plotledger.data.entries import BALLOT_BOX, Entry
from plotledger.data.events import Phase, RuleSet
from plotledger.ledger.errors import ProgramFault, Unconfirmed
from plotledger.ledger.read.history import History
from plotledger.ledger.store.attempts import KEPT_DAYS, Attempts
from plotledger.ledger.store.codec import checked_seal
from plotledger.ledger.text.report import Notice, Report
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.receipt import Commit, Receipt, last_receipt, receipt_for
from plotledger.ledger.write.remarks import hide_remarks
from plotledger.ledger.write.repeats import retry_key, same_secrets
from plotledger.ledger.write.settle import settle
from plotledger.ledger.write.undated import undated_findings
from plotledger.projections.campaign import Campaign

# What a game has to say of a commit besides its entries.
GameFindings = Callable[[Commit], list[Report]]
NO_PREVIEW = "This would go through. It empties the ballot box, so a dry run shows no amounts."


def _with_format(
    history: History, entries: list[Entry], changes_box: bool
) -> tuple[list[Entry], int]:
    """The entries, marked as format 2 if the ledger must move on to that, and its format then."""

    def is_new(entry: Entry) -> bool:
        table, event = history.game.rule_table, entry.event
        if isinstance(event, RuleSet) and event.key in table.added_since_format_1():
            return True
        fields = entry.key, entry.commit_key, entry.clock_reset, entry.clock_behind, entry.undoes
        return any(fields) or event.needs_format_2()

    moves_on = history.format < FORMAT and (changes_box or any(map(is_new, entries)))
    if history.head.upgrade_to_format or moves_on:
        return [replace(entry, upgrade_to_format=FORMAT) for entry in entries], FORMAT
    return entries, history.format


def _runs_ahead(today: date, *states: Campaign) -> bool:
    positions = (each.position for each in states)
    return any(day > today and phase != Phase.RULES for day, phase, _ in positions)


def _stored_before(draft: Draft, attempts: Attempts) -> int | None:
    """The last entry of an earlier, unconfirmed try at this same draft, if it was stored."""
    if draft.key or not (attempts.any() and (key := retry_key(draft))):
        return None
    history = draft.history
    for number, seal in map(checked_seal, attempts.seals(key)):
        stored = number <= history.last and history.seal(number) == seal
        if stored and same_secrets(draft, history.commit_of(number)):
            attempts.forget(seal)
            return number
    return None


@contextmanager
def _noting_doubt(draft: Draft, receipt: Receipt, attempts: Attempts) -> Iterator[None]:
    """Make it safe to try again after a write whose caller never gets its receipt."""
    try:
        yield
    except (Unconfirmed, KeyboardInterrupt) as doubt:
        safe = draft.key or not (key := retry_key(draft)) or attempts.note(key, receipt.seal)
        if isinstance(doubt, KeyboardInterrupt):
            raise
        advice = (
            f"Run the same command again on this computer, within {KEPT_DAYS} days: "
            "it will count once either way."
            if safe
            else "Look for it in the log before you try again."
        )
        where = f", as entry {receipt.entries[0].number}" if receipt.entries else ""
        raise Unconfirmed(
            f"{doubt}. It is not known whether this was stored{where}. {advice}"
        ) from None
    # If this was a retry with the same seal as the lost try, that try's note is now settled.
    attempts.forget(receipt.seal)


def _empties_box(draft: Draft) -> bool:
    """Whether the draft has scores that nobody may see before they are stored as entries."""
    from_box = any(entry.author == BALLOT_BOX for entry in draft.entries)
    return from_box and bool(draft.history.private.stored.box)


def earlier_receipt(
    history: History, last: int, command: Command, findings: GameFindings
) -> Receipt:
    """The receipt of the commit that ends at `last`, for a command that only repeats it."""
    then = history.up_to(last)
    receipt = last_receipt(then)
    commit = Commit(command, receipt.entries, then, then.latest, then.through)
    return replace(receipt, findings=findings(commit), seal=then.last_seal, repeated=True)


def try_commit(
    draft: Draft, command: Command, game_findings: GameFindings, *, dry_run: bool
) -> Receipt:
    """Raises `Conflict` if another writer has appended since the draft's history was read."""
    history, findings = draft.history, [*draft.run(command)]
    findings += (finding for part in draft.parts.values() for finding in part.findings())
    findings += undated_findings(draft)
    history.game.check_draft(draft)
    hide_remarks(draft)
    private = draft.private_change()
    changes_box = bool(private and private.alters)

    def all_findings(commit: Commit) -> list[Report]:
        return [*findings, *game_findings(commit)]

    def receipt_of(commit: Commit, superseded: dict[int, Entry]) -> Receipt:
        receipt = receipt_for(history, commit.campaign, commit.entries, superseded)
        return replace(
            receipt, findings=all_findings(commit), dry_run=dry_run, changed_box=changes_box
        )

    def without_entries() -> Receipt:
        return receipt_of(Commit(command, [], history, history.latest, history.through), {})

    attempts = Attempts(history.store.identity)
    if not (draft.staged or draft.restate_reason):
        receipt = without_entries()
        if changes_box and not dry_run:
            with _noting_doubt(draft, receipt, attempts):
                history.store.append([], FORMAT, private)
        return receipt
    if not (dry_run or command.again) and (last := _stored_before(draft, attempts)):
        return earlier_receipt(history, last, command, all_findings)
    try:
        settled, overdraft = settle(draft)
    except ProgramFault:
        # If the cause is a caller's value of the wrong type, encoding refuses it more clearly.
        list(history.codec.chained("", draft.entries, history.last_hash))
        raise
    if overdraft:
        spender = draft.staged_as(overdraft.spend.number).command
        # A dry run of one spend still gives its price. A script's would preview the impossible.
        if not (dry_run and type(spender) is type(command)):
            raise overdraft.refusal(settled.campaign.name_of(overdraft.character)).at(spender.label)
    draft.check_parts(settled.entries)
    if draft.key and settled.entries:
        settled.entries[0] = replace(settled.entries[0], commit_key=draft.key)
    if dry_run and _empties_box(draft):
        findings.append(Notice(NO_PREVIEW))
        return without_entries()

    def state_after(month: str) -> Campaign:
        return msgpack.decode(settled.states[month], type=history.game.state)

    entries, format = _with_format(history, settled.entries, changes_box)
    chained = list(history.codec.chained(history.store.campaign, entries, history.last_hash))
    commit = Commit(command, entries, history, settled.campaign, state_after)
    receipt = replace(
        receipt_of(commit, settled.superseded),
        seal=chained[-1].seal if chained and not dry_run else "",
        overdraft=overdraft,
        runs_ahead=_runs_ahead(draft.stamp.today, history.latest, settled.campaign),
    )
    if receipt.seal:
        with _noting_doubt(draft, receipt, attempts):
            history.store.append(chained, format, private)
            # The commit stands, and must be reported as written.
            with suppress(MemoryError):
                history.remember_commit(chained, settled.coverage, settled.reread, settled.states)
    return receipt
