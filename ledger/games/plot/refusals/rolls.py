"""Refusals of rolls, stunts and the Plot that is spent on them."""

from plotledger.ledger.errors import NotAllowed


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
