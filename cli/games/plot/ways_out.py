"""What to type after a refusal of the Plot game."""

from plotledger.ledger.games.plot import refusals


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
        case refusals.FewerBallots():
            return "Or confirm with --reason."
        case refusals.UnknownRater():
            return "Correct the name, add --producer NAME for the GM, or give the session --guests."
        case refusals.NoSessionNamed():
            return "Add a Session column, or --session N."
        case refusals.MayRepeatPriorRolls():
            return "Add --since DATE."
        case refusals.CharacterOrPlayer():
            return "Say which with --map."
        case refusals.UnknownRollers():
            return "Add --map WHO=CHARACTER for each, by id or name, or --map WHO= to ignore one."
    return ""
