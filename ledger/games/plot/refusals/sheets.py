"""Refusals of purchases, and of what the story does to a sheet."""

from plotledger.ledger.errors import NotAllowed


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


class RankMoved(NotAllowed):
    trait: str
    meant: int
    rank: int

    def sentence(self) -> str:
        return (
            f"{self.trait} has changed, so this step would take it to {self.rank} and not "
            f"{self.meant}. Nothing was spent."
        )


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
