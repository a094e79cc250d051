"""What to type after a refusal of the Plot game."""

from shlex import quote

from plotledger.ledger.games.plot import refusals
from plotledger.ledger.reports import safe


def _ways_to_map(refusal: refusals.UnknownRater) -> str:
    def mapped(target: str) -> str:
        return f"--map {quote(f'{safe(refusal.name)}={target}')}"

    guest = mapped("guest") if refusal.could_be_guest else "correct the session's --guests"
    late = "For a late answer, first import its session with --session N --late. "
    return (
        f"Add {mapped(refusal.nearest or 'PLAYER')}, or {mapped('GM')}. For a guest, {guest}. "
        f"{'' if refusal.nearest else late}To leave the answer out, {mapped('')}."
    )


def way_out(refusal: Exception) -> str:
    match refusal:
        case refusals.NoBallot():
            return "Add --producer A,B,C or --peer A,B,C."
        case refusals.ProducerHasRated():
            return f"To change it, add --replaces {refusal.entry} --reason TEXT."
        case refusals.TooManyPeers():
            return f"If a guest voted, use `session add --guests N --replaces {refusal.entry}`."
        case refusals.ShiftWithoutColumn():
            return "Add --trait or --rank, or take a correction's old shift away with --shift 0."
        case refusals.SeveralDice():
            return "Enter the other VALUEs separately."
        case refusals.UselessSpend():
            return "Put the die's VALUE before --spend."
        case refusals.UseAndReplace():
            return (
                f"--use does not go with --replaces. If both are one die, `void {refusal.entry}`."
            )
        case refusals.DieAlreadyUsed():
            return "See `plotledger log --kind roll`."
        case refusals.StuntNeedsSource():
            return "Add --power SOURCE."
        case refusals.AlreadyMastered():
            return "Use `roll --trait`."
        case refusals.WrongSource():
            return "Check --power."
        case refusals.AtCeiling():
            return "See `plotledger story --help`."
        case refusals.MonthlyLimit():
            return "See the advance rules in `rules show`."
        case refusals.TooManySteps():
            return f"Use --to {refusal.furthest}, or see the advance rules in `rules show`."
        case refusals.NotAbove():
            return "Give a higher --to. To lower a rank, use `story`."
        case refusals.MayBePowers():
            title = safe(refusal.titles[0])
            return (
                f"For each, add --map {quote(f'{title}=power')}, or --map {quote(f'{title}=')} to "
                f"leave it out, or a known title as in --map {quote(f'{title}=Plot')}. "
                "With --power-columns, all that have no --map are powers."
            )
        case refusals.NeedsTeacher():
            return "Add --teacher."
        case refusals.NotHindered():
            return "See `plotledger sheet`."
        case refusals.NeedsRank():
            return "Or add --lost."
        case refusals.MonthNotOver():
            return f"`month show {refusal.month}` gives a preview."
        case refusals.AlreadyClosed():
            return f"See `month show {refusal.month}`."
        case refusals.EarlierMonthOpen():
            return f"Run `month close {refusal.month}` first."
        case refusals.ProducerMissing():
            return "Add each with `rate CHARACTER --session N --producer A,B,C`."
        case refusals.AlreadyVoted(entry=0):
            return f"To have everyone vote again, use `box reset --session {refusal.session}`."
        case refusals.AlreadyVoted():
            return f"To correct the rating, use `rate --replaces {refusal.entry}`, without --by."
        case refusals.MayHaveVoted():
            return (
                "If it is someone else's, add --another. If not, do not enter it, or first take "
                f"the old one out with `rate CHARACTER --replaces {refusal.entry} --drop peers "
                "--reason TEXT`."
            )
        case refusals.MayRepeatBallot():
            return "If it is someone else's, add --another, or type it with --by NAME."
        case refusals.NotOneBallot():
            return "With --by, give one --peer or the --producer."
        case refusals.WrongSide():
            return f"Use {'--producer' if refusal.is_producer else '--peer'}."
        case refusals.UnknownRater():
            return _ways_to_map(refusal)
        case refusals.UnknownVoter(could_be_guest=True):
            return "If it is a guest, add --new."
        case refusals.UnknownVoter():
            return "If it is a guest, correct the session's --guests."
        case refusals.SeveralBoxes():
            return "Say which with --session N."
        case refusals.BoxDoesNotFit() | refusals.BoxWouldNotFit():
            return f"To reset it, use `box reset --session {refusal.session}`."
        case refusals.MayBeForNextSession():
            return (
                f"If it is a late or changed answer for session {refusal.session}, add "
                f"--session {refusal.session} --late."
            )
        case refusals.CountedElsewhere():
            return "To move it from there, add --late."
        case refusals.NoSessionNamed() | refusals.SeveralSessions():
            return "Add a Session column, or --session N."
        case refusals.ProducerNotTold():
            return (
                f"Type it first, with `rate CHARACTER --session {refusal.session} --producer "
                "A,B,C`, or add a Rater column that says Producer in its row."
            )
        case refusals.SomeRatersOnly() | refusals.WouldLoseBallots():
            return (
                f"To undo the earlier import instead, add --replaces {refusal.entry} --reason TEXT."
            )
        case refusals.MayRepeatPriorRolls():
            return "Add --since DATE."
        case refusals.CharacterOrPlayer():
            return "Say which with --map."
        case refusals.UnknownRollers():
            return "Add --map WHO=CHARACTER for each, by id or name, or --map WHO= to ignore one."
    return ""
