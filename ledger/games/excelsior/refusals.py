"""What the rules of Excelsior Endeavor refuse."""

from plotledger.ledger.errors import NotAllowed


class RatingOutOfRange(NotAllowed):
    name: str
    rating: int
    low: int
    high: int

    def sentence(self) -> str:
        return (
            f"Ratings run from {self.low} to {self.high}, and {self.name} is {self.rating}. Check "
            "it."
        )


class OtherLayout(NotAllowed):
    attribute: str
    its_layout: str
    layout: str

    def sentence(self) -> str:
        return (
            f"{self.attribute} is of the {self.its_layout} layout, and this campaign has the "
            f"{self.layout} layout."
        )


class Unrated(NotAllowed):
    attribute: str

    def sentence(self) -> str:
        return f"The sheet has no rating for {self.attribute}."


class BadNullDie(NotAllowed):
    def sentence(self) -> str:
        return "The Null Die rolls again while it shows 6, and only then. Give all its faces."


class ArmourUnopposed(NotAllowed):
    def sentence(self) -> str:
        return "Armour counts in an opposed roll."


class NoInitiative(NotAllowed):
    name: str

    def sentence(self) -> str:
        return (
            f"Initiative adds up the grid layout's three Accuracy attributes, which {self.name} "
            "lacks. Settle the order at the table."
        )
