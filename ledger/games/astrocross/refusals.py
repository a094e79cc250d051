"""What the rules of Astro Cross refuse."""

from plotledger.ledger.errors import NotAllowed


class NotHigher(NotAllowed):
    """An advance is to a value that the trait has reached."""

    trait: str
    value: str

    def sentence(self) -> str:
        return f"{self.trait} is already {self.value}."
