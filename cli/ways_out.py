"""What to type after a refusal that any game can give. Each game adds its own."""

import sys

from plotledger.cli.games import commands_for
from plotledger.cli.output import wrapped
from plotledger.ledger import (
    AlreadyExists,
    Damaged,
    NoLedger,
    NotALedger,
    NotATextFile,
    ProgramFault,
    refusals,
)
from plotledger.ledger.reports import WIDTH, listed, safe


def way_out(refusal: Exception) -> str:
    match refusal:
        case NoLedger():
            return "Point to one with --ledger, or start one with `plotledger init NAME`."
        case NotALedger():
            return "Check --ledger; an export needs `plotledger restore`."
        case AlreadyExists():
            return "A new ledger's name goes after --ledger, before the command."
        case NotATextFile():
            return "A ledger goes after --ledger."
        case Damaged():
            return "`plotledger verify` checks one."
        case ProgramFault():
            return "`plotledger verify --seal SEAL` shows whether the entries are the ones sealed."
        case refusals.NotGiven():
            options = (
                {"name": "NAME", "since": "--from"}.get(each, f"--{each}")
                for each in refusal.fields
            )
            return f"Give {listed(options)}."
        case refusals.NoAuthor():
            return "Set $PLOTLEDGER_AUTHOR."
        case refusals.FormerName():
            return f"Use that name. If this is another {refusal.typed}, add --new."
        case refusals.NearName():
            return f"If {refusal.typed} is something else, add --new."
        case refusals.AlreadyOwned():
            return "See `plotledger sheet`."
        case refusals.PlayerNameTaken():
            return "To give a character to another player, use `character handover`."
        case refusals.PayoutComesLater(still_short=0):
            return f"To spend it then, type this again with --on {refusal.since}."
        case refusals.IncomeTypedLater():
            return (
                f"To put it last in the day, `void {refusal.entry} --reason TEXT`, and type it in "
                f"full with --on {refusal.on} and no --replaces. If later entries rest on it, do "
                "both in one `batch`."
            )
        case refusals.NotJoined():
            return (
                f"To join earlier, move entry {refusal.character} with `character add --replaces`."
            )
        case refusals.IsFoe():
            return "See `plotledger foe --help`."
        case refusals.NotInFight():
            return (
                "A fight ends with its session, unless the next one is added with --same-fight. "
                "See `plotledger order`."
            )
        case refusals.NeedsKind():
            return "The kind goes before the name."
        case refusals.IsRetired():
            return "Use an earlier date, or `character return` first."
        case refusals.AlreadyRetired():
            return "See `plotledger log --kind retire`."
        case refusals.NeedsReason() | refusals.BooksClosed():
            return "Add --reason."
        case refusals.NoSession():
            return "Record one with `plotledger session add`."
        case refusals.UnknownSession():
            return "See `plotledger log --kind session`."
        case refusals.LaterSession():
            return "Use a later --as-of."
        case refusals.NotInSession():
            return "Check --session."
        case refusals.RepeatedSession():
            return "If they played a second one, add --again."
        case refusals.RepeatedScript():
            return (
                f"To correct it, add --replaces {refusal.entry} --reason TEXT. "
                "If it all happened a second time, add --again."
            )
        case refusals.UnknownEntry() | refusals.WrongKind() | refusals.NothingToUndo():
            return "See `plotledger log`."
        case refusals.NothingOfTheirs():
            return "For what somebody else wrote, use `void N --reason TEXT`."
        case refusals.NothingToDrop():
            return "--drop takes an option's name, or that of a thing on the sheet."
        case refusals.DropWithoutCorrection():
            return "--drop goes with --replaces."
        case refusals.VoidReplaces():
            return "To undo one, use `void N --commit` on it."
        case refusals.AlreadyVoid():
            return f"To bring it back, type it again with --replaces {refusal.entry}."
        case refusals.OpeningStays():
            return "Correct it with `init --replaces 1`."
        case refusals.CorrectedSince():
            return f"Or type the entry as it should be, with --replaces {refusal.entry}."
        case refusals.WouldStrand():
            return (
                "`void` takes several numbers, and a `batch` takes any commands, such as a "
                "forgotten session with its ratings."
            )
        case refusals.NothingKnown():
            return "For a date of play, use --as-of."
        case refusals.SealNotYetKnown():
            return "Leave out --seal or --known-at."
        case refusals.UnclearDates():
            return f"Say which with {listed((f'--dates {each}' for each in refusal.orders), 'or')}."
        case refusals.NotAnExport():
            return "Make one with `plotledger export`."
        case refusals.BackupIsWhole():
            return "It takes no --as-of: use --known-at, or --format csv."
        case refusals.NotInInbox() | refusals.AlreadyAnswered():
            return "See `plotledger inbox`."
        case refusals.OtherAnswer():
            return "Use `dispute settle`." if refusal.is_dispute else "Use `approve` or `decline`."
        case refusals.InboxStays():
            return "`void N` undoes one."
        case refusals.NoGuestSeat():
            return f"Type `session add --guests N --replaces {refusal.entry} --reason TEXT`."
        case refusals.NotPaidYet():
            return "One of its entries can be disputed with --entry."
        case refusals.WebhookGone():
            return "Put a working one's URL in $PLOTLEDGER_WEBHOOK or --webhook, and start again."
        case refusals.NoSuchRules():
            return "Run `plotledger rules show` for all."
    return ""


def with_way_out(refusal: Exception, game: str | None) -> str:
    """A refusal and its way out, ready to follow "Error: " on a terminal."""

    def advice(error: Exception) -> str:
        return way_out(error) or (commands_for(game).way_out(error) if game else "")

    text = f"Error: {refusal}"
    if isinstance(refusal, refusals.SeveralProblems):
        text = "\n".join([text.partition("\n")[0], *refusal.lines(advice)[1:]])
    if own := advice(refusal):
        # Advice follows a sentence, but not the last row of a list.
        text += (" " if text.endswith((".", "?")) else "\n") + own
    if isinstance(refusal, refusals.WouldStrand) and (first := advice(refusal.entries[0].refusal)):
        text += f"\nFor the first of them: {first}"
    lines = [safe(line) for line in text.split("\n")]
    if sys.stderr.isatty():
        lines = [wrapped(line, WIDTH) for line in lines]
    return "\n".join(lines).removeprefix("Error: ")
