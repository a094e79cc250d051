"""Refusals of awards, and of closing a month."""

from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.text.dates import last_day
from plotledger.ledger.text.words import listed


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
