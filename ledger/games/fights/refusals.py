"""What the rules of a fight refuse."""

from datetime import date

from plotledger.ledger.errors import NotAllowed


class NoFight(NotAllowed):
    session: int
    on: date

    def sentence(self) -> str:
        return (
            f"Session {self.session} is not under way at that point of {self.on}. Add its foes "
            "after it begins, and before the next one does."
        )


class FoeNameTaken(NotAllowed):
    name: str
    entry: int

    def sentence(self) -> str:
        return f"There is already someone called {self.name} (entry {self.entry})."


class TooManyFoes(NotAllowed):
    most: int

    def sentence(self) -> str:
        return f"A fight holds at most {self.most} foes. Remove some first."


class NoFoeSheet(NotAllowed):
    def sentence(self) -> str:
        return "The foe's ratings are missing, or are not of this game."


class NothingToRecoverFrom(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} has no condition to recover from."
