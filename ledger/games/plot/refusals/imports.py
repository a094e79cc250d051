"""Refusals of imported casts, ballots and rolls."""

from datetime import date

from msgspec import Struct

from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.text.words import counted, listed

# How many unknown titles or rollers are spelt out.
MOST_LISTED = 50


class MayBePowers(NotAllowed):
    """`titles` are those of a spreadsheet's columns, or of its rows."""

    titles: list[str]

    def sentence(self) -> str:
        titles = listed(map(repr, self.titles), most=MOST_LISTED)
        return f"There are ranks or numbers under {titles}, which plotledger does not know."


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


class MayBeForNextSession(NotAllowed):
    session: int
    on: date

    def sentence(self) -> str:
        return (
            f"This may be for a session that is not yet recorded, since the latest is session "
            f"{self.session}, of {self.on}. If so, add that session first."
        )


class CountedElsewhere(NotAllowed):
    session: int

    def sentence(self) -> str:
        return f"This already counts for session {self.session}."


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
