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
from plotledger.ledger.write.receipt import Commit, Receipt, receipt_for, superseded_by_last_commit
from plotledger.ledger.write.remarks import hide_remarks
from plotledger.ledger.write.repeats import retry_key, same_secrets
from plotledger.ledger.write.settle import settle
from plotledger.ledger.write.undated import undated_findings
from plotledger.projections.campaign import Campaign

# What a game has to say of a commit besides its entries.
GameFindings = Callable[[Commit], list[Report]]
NO_PREVIEW = "This would go through. It empties the ballot box, so a dry run shows no amounts."


def _marked(history: History, entries: list[Entry], changes_box: bool) -> tuple[list[Entry], int]:
    """A commit and the format that it leaves the ledger in, which moves on only when it must."""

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


def _is_ahead(campaign: Campaign, today: date) -> bool:
    day, phase, _ = campaign.position
    return day > today and phase != Phase.RULES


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
    # A retry can have the very seal of the try that was lost.
    attempts.forget(receipt.seal)


def _empties_box(draft: Draft) -> bool:
    """Whether the draft has scores that nobody may see before they are stored as entries."""
    from_box = any(line.entry.author == BALLOT_BOX for line in draft.staged)
    return from_box and bool(draft.history.private.stored.box)


def earlier_receipt(
    history: History, last: int, command: Command, findings: GameFindings
) -> Receipt:
    """That of the stored commit which ends at `last`, for a command that only repeats it."""
    then = history.up_to(last)
    commit = Commit(command, then.commit_of(last), then, then.latest, then.through)
    receipt = receipt_for(commit, superseded_by_last_commit(then), findings(commit))
    return replace(receipt, seal=then.last_seal, repeated=True)


def try_commit(draft: Draft, command: Command, findings: GameFindings, *, dry_run: bool) -> Receipt:
    """Raises `Conflict` if another writer has appended since the draft's history was read."""
    history, said = draft.history, [*draft.run(command)]
    said += (finding for part in draft.parts.values() for finding in part.findings())
    said += undated_findings(draft)
    history.game.check_draft(draft)
    hide_remarks(draft)
    private = draft.private_change()
    changes_box = bool(private and private.alters)

    def receipt_of(commit: Commit, superseded: dict[int, Entry]) -> Receipt:
        receipt = receipt_for(commit, superseded, [*said, *findings(commit)])
        return replace(receipt, dry_run=dry_run, changed_box=changes_box)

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
        return earlier_receipt(history, last, command, lambda commit: [*said, *findings(commit)])
    try:
        settled, overdraft = settle(draft)
    except ProgramFault:
        # A caller's value of the wrong type trips a decider too, and the codec names it.
        list(history.codec.chained("", [line.entry for line in draft.staged], history.last_hash))
        raise
    if overdraft:
        spender = draft.line(overdraft.spend.number).command
        # A dry run of one spend is a quote. Among other commands it would be a wrong preview.
        if not (dry_run and type(spender) is type(command)):
            raise overdraft.refusal(settled.campaign.name_of(overdraft.character)).at(spender.label)
    for part in draft.parts.values():
        part.check(settled.entries)
    if draft.key and settled.entries:
        settled.entries[0] = replace(settled.entries[0], commit_key=draft.key)
    if dry_run and _empties_box(draft):
        said.append(Notice(NO_PREVIEW))
        return without_entries()

    def state_after(month: str) -> Campaign:
        return msgpack.decode(settled.states[month], type=history.game.state)

    entries, format = _marked(history, settled.entries, changes_box)
    chained = list(history.codec.chained(history.store.campaign, entries, history.last_hash))
    receipt = replace(
        receipt_of(
            Commit(command, entries, history, settled.campaign, state_after), settled.superseded
        ),
        seal=chained[-1].seal if chained and not dry_run else "",
        overdraft=overdraft,
        runs_ahead=any(
            _is_ahead(each, draft.stamp.today) for each in (history.latest, settled.campaign)
        ),
    )
    if receipt.seal:
        with _noting_doubt(draft, receipt, attempts):
            history.store.append(chained, format, private)
            # The commit stands, and must be reported as written.
            with suppress(MemoryError):
                history.remember_commit(chained, settled.coverage, settled.reread, settled.states)
    return receipt
