"""Refusals of ratings and the ballot box."""

from datetime import date

from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.text.words import counted, listed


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
    """`entry` is the one that recorded the session."""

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


class MayHaveVoted(NotAllowed):
    """`entry` has a ballot with no name, and `raters` would add theirs to it."""

    raters: list[str]
    name: str
    session: int
    entry: int

    def sentence(self) -> str:
        return (
            f"Entry {self.entry} has a ballot with no name for {self.name} in session "
            f"{self.session}. If it is from {listed(self.raters, 'or')}, that voter would count "
            "twice."
        )


class MayRepeatBallot(NotAllowed):
    """A ballot with no name would be added to those of `raters`."""

    raters: list[str]
    name: str
    session: int

    def sentence(self) -> str:
        return (
            f"A ballot with no name may be from {listed(self.raters, 'or')}, who already rated "
            f"{self.name} for session {self.session}."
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
    """An unknown voter in an imported file, which has other ways out than a typed one."""


class SeveralBoxes(NotAllowed):
    sessions: list[int]

    def sentence(self) -> str:
        return f"Ballots are waiting for sessions {listed(self.sessions)}."


class BoxDoesNotFit(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"The box for session {self.session} has a ballot that no longer fits its cast, its "
            "guests or the rules. The GM has to correct those or reset the box. If you are a "
            "player, ask the GM."
        )


class BoxWouldNotFit(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"A ballot in the box for session {self.session} might then never be counted, "
            "and cannot be taken out by itself. Reset the box first, and "
            "ask those who had voted to vote again."
        )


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
            "late ballot, by typing it at the command line with a reason."
        )


class BoxWasReset(NotAllowed):
    session: int

    def sentence(self) -> str:
        return (
            f"The box for session {self.session} has been reset since this form was made, so "
            "nothing was done. Send it again if you still mean it."
        )
