"""What the rules of the Plot game refuse."""

from datetime import date

from msgspec import Struct

from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.text.dates import last_day
from plotledger.ledger.text.words import counted, listed

# How many unknown rollers are spelt out.
MOST_LISTED = 50


class NoBallot(NotAllowed):
    def sentence(self) -> str:
        return "A rating needs a ballot."


class ProducerHasRated(NotAllowed):
    name: str
    session: int
    entry: int

    def sentence(self) -> str:
        return (
            f"{self.name} already has the Producer's ballot for session {self.session}, in entry "
            f"{self.entry}."
        )


class TooManyPeers(NotAllowed):
    """`entry` is the session's."""

    name: str
    session: int
    entry: int
    seats: int
    ballots: int

    def sentence(self) -> str:
        return (
            f"Session {self.session} has {counted(self.seats, 'peer')} to rate {self.name}, but "
            f"this makes {counted(self.ballots, 'peer ballot')}."
        )


class ScoreOutOfRange(NotAllowed):
    """`score` is None for a stored one, which stays private even in a refusal."""

    producer: bool
    low: int
    high: int
    score: int | None

    def sentence(self) -> str:
        who = "The Producer" if self.producer else "A peer"
        wrong = "what is stored" if self.score is None else self.score
        return f"{who} scores from {self.low} to {self.high}, not {wrong}. Check the ballot."


class SessionElsewhere(NotAllowed):
    session: int
    on: date

    def sentence(self) -> str:
        return f"There is no session {self.session} on {self.on}."


class ScoresDoNotMatch(NotAllowed):
    def sentence(self) -> str:
        return "The rating's scores are missing, or are not those of the ballots counted."


class NotAD100(NotAllowed):
    face: int

    def sentence(self) -> str:
        return f"A d100 shows 1 to 100 (00 is 100), not {self.face}. Check the roll."


class ShiftWithoutColumn(NotAllowed):
    def sentence(self) -> str:
        return "A shift moves a column, so it needs a trait or a rank."


class TraitAndRank(NotAllowed):
    def sentence(self) -> str:
        return "A roll is on one column. Give a trait or a rank, not both."


class SeveralDice(NotAllowed):
    def sentence(self) -> str:
        return "Only one die at a time can have Plot spent on it, or correct or use an entry."


class UselessSpend(NotAllowed):
    spend: int

    def sentence(self) -> str:
        return f"No roll can use {self.spend} Plot."


class UseAndReplace(NotAllowed):
    entry: int

    def sentence(self) -> str:
        return f"A correction cannot also use the die of entry {self.entry}."


class DieAlreadyUsed(NotAllowed):
    entry: int

    def sentence(self) -> str:
        return f"Entry {self.entry} is not an unused roll."


class AnotherDie(NotAllowed):
    entry: int

    def sentence(self) -> str:
        return f"Entry {self.entry} is another player's roll, or another face. Check the number."


class StuntNeedsSource(NotAllowed):
    name: str
    nearest: str | None

    def sentence(self) -> str:
        ask = f"Did you mean {self.nearest}? If not, name" if self.nearest else "Name"
        return f"This is a first attempt at {self.name}. {ask} its source."


class AlreadyMastered(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is mastered and needs no attempt."


class SourceIsNoPower(NotAllowed):
    source: str

    def sentence(self) -> str:
        return f"{self.source} is not a power, and stunts come from powers. Name a power."


class SourceIsStunt(NotAllowed):
    source: str

    def sentence(self) -> str:
        return f"{self.source} is a stunt, and no stunt comes from a stunt. Name a power."


class WrongSource(NotAllowed):
    name: str
    source: str
    typed: str

    def sentence(self) -> str:
        return f"{self.name} comes from {self.source}, not {self.typed}."


class AtCeiling(NotAllowed):
    trait: str
    ceiling: int

    def sentence(self) -> str:
        return (
            f"Ranks of {self.ceiling} and up do not advance. Only the story changes {self.trait}."
        )


class MonthlyLimit(NotAllowed):
    trait: str
    limit: str
    month: str

    def sentence(self) -> str:
        return (
            f"A trait advances {self.limit} a month, and {self.trait} has had that in "
            f"{self.month}. Wait for next month."
        )


class TooManySteps(NotAllowed):
    """`furthest` is as far as the month's limit lets the trait go from `rank`."""

    trait: str
    limit: str
    month: str
    rank: int
    furthest: int
    wanted: int

    def sentence(self) -> str:
        return (
            f"A trait advances {self.limit} a month, so in {self.month} {self.trait} can go from "
            f"{self.rank} to {self.furthest}, and not to {self.wanted}."
        )


class NotAbove(NotAllowed):
    trait: str
    rank: int
    wanted: int

    def sentence(self) -> str:
        return f"{self.trait} is already {self.rank} by then, so {self.wanted} is no advance."


class NoneHasPlayed(NotAllowed):
    player: str
    characters: list[str]
    month: str

    def sentence(self) -> str:
        return (
            f"Commentary pays a character who played that month, and none of {self.player}'s has "
            f"a session in {self.month}. Record the session first, or name "
            f"{listed(self.characters, 'or')}."
        )


class MayBePowers(NotAllowed):
    """`titles` are those of a spreadsheet's columns, or of its rows."""

    titles: list[str]

    def sentence(self) -> str:
        titles = listed(map(repr, self.titles), most=MOST_LISTED)
        return f"There are ranks or numbers under {titles}, which plotledger does not know."


class BadStartingRank(NotAllowed):
    rank: int
    highest: int

    def sentence(self) -> str:
        return (
            f"A new power starts at 1 to {self.highest}, not {self.rank}. Start lower and advance "
            "it."
        )


class NeedsTeacher(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} has no learned origin, so a talent needs a teacher."


class NotHindered(NotAllowed):
    power: str

    def sentence(self) -> str:
        return f"{self.power} has no hindrance of its own to lift."


class TakesNoRank(NotAllowed):
    def sentence(self) -> str:
        return "That change takes no rank or suit mark. Leave them out."


class CannotBeLost(NotAllowed):
    trait: str

    def sentence(self) -> str:
        return f"{self.trait} cannot be lost. Set its rank to 0 instead."


class NeedsRank(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"Give {self.name} a rank."


class ResourcesInSuit(NotAllowed):
    def sentence(self) -> str:
        return "Resources cannot be part of a Power Suit. Mark an ability or a power."


class MonthNotOver(NotAllowed):
    month: str

    def sentence(self) -> str:
        return f"{self.month} is not over until {last_day(self.month)} has passed."


class AlreadyClosed(NotAllowed):
    month: str

    def sentence(self) -> str:
        return (
            f"{self.month} is already closed. A late entry or a correction restates it by itself."
        )


class ClosesAnotherMonth(NotAllowed):
    entry: int
    closes: str
    typed: str

    def sentence(self) -> str:
        return f"Entry {self.entry} closes {self.closes}, not {self.typed}."


class EarlierMonthOpen(NotAllowed):
    month: str

    def sentence(self) -> str:
        return f"{self.month} has sessions and is still open."


class ProducerMissing(NotAllowed):
    """`ratings` has the character and the session of each ballot that is lacking."""

    month: str
    ratings: list[tuple[str, int]]

    def sentence(self) -> str:
        missing = listed(f"{name} in session {session}" for name, session in self.ratings)
        return f"{self.month} cannot close without the Producer's ballot for {missing}."


class WinnerDidNotPlay(NotAllowed):
    name: str
    month: str

    def sentence(self) -> str:
        return f"{self.name} did not play in {self.month}. Random Choice goes to someone who did."


class ImpossiblePayout(NotAllowed):
    """On a players' copy, a close states what no scores could have given."""

    problem: str

    def sentence(self) -> str:
        return self.problem


class AlreadyVoted(NotAllowed):
    """`entry` holds the earlier ballot, and is 0 while that is in the box."""

    rater: str
    name: str
    session: int
    entry: int

    def sentence(self) -> str:
        return (
            f"{self.rater} has already rated {self.name} for session {self.session}, and a ballot "
            "is final."
        )


class OwnCharacter(NotAllowed):
    rater: str
    name: str

    def sentence(self) -> str:
        return f"{self.name} is {self.rater}'s own character, whose own score is automatic."


class NotOneBallot(NotAllowed):
    def sentence(self) -> str:
        return "One rater gives a character one ballot."


class WrongSide(NotAllowed):
    rater: str
    is_producer: bool

    def sentence(self) -> str:
        side = "the Producer, not a peer" if self.is_producer else "a peer, not the Producer"
        return f"{self.rater} votes as {side}."


class UnknownVoter(NotAllowed):
    name: str
    session: int
    players: list[str]
    nearest: str | None
    could_be_guest: bool

    def sentence(self) -> str:
        hint = f" Is it {self.nearest}?" if self.nearest else ""
        if self.could_be_guest:
            return f"{self.name!r} could be a guest in session {self.session}, or a player.{hint}"
        players = listed(self.players)
        return f"{self.name!r} did not play in session {self.session} ({players} did).{hint}"


class UnknownRater(UnknownVoter):
    """The same, for a name in a file."""


class SeveralBoxes(NotAllowed):
    sessions: list[int]

    def sentence(self) -> str:
        return f"Ballots are waiting for sessions {listed(self.sessions)}."


class BoxDoesNotFit(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"The box for session {self.session} has a ballot that no longer fits its cast, its "
            "guests or the rules."
        )


class NoSessionNamed(NotAllowed):
    def sentence(self) -> str:
        return "No session is named, and there is no timestamp to tell it by."


class SeveralSessions(NotAllowed):
    sessions: list[int]
    on: date

    def sentence(self) -> str:
        return (
            f"Sessions {listed(self.sessions)} were all on {self.on}, so a timestamp cannot tell "
            "which is meant."
        )


class ProducerNotTold(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"The answers for session {self.session} have no names, and none can be told to be "
            "the Producer's."
        )


class RatesEveryone(NotAllowed):
    def sentence(self) -> str:
        return (
            "An answer with no name rates every character, so it may hold a self-rating. Clear "
            "the scores for that rater's own character, or name the rater."
        )


class SomeRatersOnly(NotAllowed):
    """`entry` is one that the earlier import wrote."""

    session: int
    present: list[str]
    absent: list[str]
    entry: int

    def sentence(self) -> str:
        return (
            f"An earlier import for session {self.session} had {listed(self.present)}, and also "
            f"{listed(self.absent)}, whom these files lack. Its scores cannot be told apart, so "
            "import all of those raters together, or only new ones."
        )


class WouldLoseBallots(NotAllowed):
    name: str
    session: int
    entry: int

    def sentence(self) -> str:
        return (
            f"These files lack scores that entry {self.entry} has for {self.name} in session "
            f"{self.session}, and it is not known whose those are. Import all of the session's "
            "ballots together."
        )


class BallotsWereTyped(NotAllowed):
    name: str
    session: int
    entry: int

    def sentence(self) -> str:
        return (
            f"With entry {self.entry}, whose raters are not known, {self.name} would have more "
            f"ballots than session {self.session} has peers. If the files have the same raters' "
            "ballots, void it."
        )


class MayRepeatPriorRolls(NotAllowed):
    player: str

    def sentence(self) -> str:
        return f"{self.player} has prior rolls, which these may repeat."


class SharedName(NotAllowed):
    name: str
    accounts: list[str]

    def sentence(self) -> str:
        return (
            f"{self.name!r} was used by several accounts. Map each by its id: "
            f"{listed(self.accounts)}."
        )


class CharacterOrPlayer(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name!r} is both a character and another's player."


class Roller(Struct, frozen=True):
    """Someone in a file of rolls."""

    # Empty if the file has only names.
    account: str
    names: list[str]
    rolls: int


class UnknownRollers(NotAllowed):
    rollers: list[Roller]

    def sentence(self) -> str:
        lines = ["Whose rolls are these?"]
        for each in self.rollers[:MOST_LISTED]:
            account, names = each.account and f"{each.account}  ", listed(each.names) or "no name"
            lines.append(f"  {account}{counted(each.rolls, 'roll')}, as {names}")
        return "\n".join(lines)


class NoPlotAnnounced(NotAllowed):
    entry: int

    def sentence(self) -> str:
        return (
            "Plot can be added only to a roll for which Plot was announced, "
            f"and cannot be taken off. Check entry {self.entry}."
        )


class RolledSince(NotAllowed):
    def sentence(self) -> str:
        return "Plot can be added only to your last roll, on its night, and that has passed."


class NothingToAdd(NotAllowed):
    spend: int

    def sentence(self) -> str:
        return f"That roll has {self.spend} Plot on it, and this would not raise it."


class NothingToRate(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"You have nobody left to rate for session {self.session}. A ballot is final once it "
            "is in."
        )


class BoxClosed(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"The box for session {self.session} was closed while you were rating, so your ballot "
            "was not cast. You can still send it as a late one."
        )


class MonthPaid(NotAllowed):
    month: str

    def sentence(self) -> str:
        return (
            f"{self.month} has been paid, so its ballot boxes are closed. Only the GM can add a "
            "late ballot."
        )


class BoxWasReset(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"The box for session {self.session} has been reset since this form was made, so "
            "nothing was done. Send it again if you still mean it."
        )


class RankMoved(NotAllowed):
    trait: str
    meant: int
    rank: int

    def sentence(self) -> str:
        return (
            f"{self.trait} has changed, so this step would take it to {self.rank} and not "
            f"{self.meant}. Nothing was spent."
        )
