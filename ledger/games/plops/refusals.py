"""What the rules of Plops refuse."""

from datetime import date

from plotledger.ledger.errors import NotAllowed


class TwoClasses(NotAllowed):
    def sentence(self) -> str:
        return "A trait is Supernatural or Fantastic, not both. Choose one."


class StatsTooHigh(NotAllowed):
    most: int
    total: int

    def sentence(self) -> str:
        return f"New stats add up to at most {self.most:+}, not {self.total:+}."


class StatTooLow(NotAllowed):
    name: str
    value: int
    lowest: int

    def sentence(self) -> str:
        return f"No stat starts below {self.lowest}, and {self.name} is {self.value}."


class StatTooHigh(NotAllowed):
    name: str
    value: int
    highest: int

    def sentence(self) -> str:
        return f"No stat starts above {self.highest:+}, and {self.name} is {self.value:+}."


class NoRollToAnswer(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} has made no roll to answer in this session. Record that one first."


class DuringEpisode(NotAllowed):
    name: str
    episode: int
    on: date

    def sentence(self) -> str:
        return (
            f"{self.name} is in episode {self.episode} on {self.on}, and development comes "
            "between episodes."
        )


class StillInEpisode(NotAllowed):
    name: str
    episode: int
    on: date

    def sentence(self) -> str:
        return f"{self.name} is still in episode {self.episode} on {self.on}."


class NotUnderWay(NotAllowed):
    episode: int
    on: date

    def sentence(self) -> str:
        return f"Episode {self.episode} is not under way on {self.on}."


class OverCap(NotAllowed):
    name: str
    balance: int
    cap: int

    def sentence(self) -> str:
        return (
            f"{self.name} has {self.balance} Plops, over the cap of {self.cap}. Spend "
            f"{self.balance - self.cap} before the episode."
        )


class ShortenedName(NotAllowed):
    typed: str
    meant: str

    def sentence(self) -> str:
        return (
            f"{self.typed} would be new on the sheet. Did you mean {self.meant}? Type its whole "
            "name."
        )


class OtherCategory(NotAllowed):
    name: str
    category: str
    typed: str

    def sentence(self) -> str:
        return f"{self.name} is a {self.category}, not a {self.typed}. Use another name."


class NoChange(NotAllowed):
    name: str
    value: int

    def sentence(self) -> str:
        return f"{self.name} is already {self.value}."


class PoolTooLarge(NotAllowed):
    most: int

    def sentence(self) -> str:
        return f"A roll takes 0 or more boosts and at most {self.most} dice."


class NoCoreDice(NotAllowed):
    def sentence(self) -> str:
        return "A sheet cannot be without Core Dice."
