"""What the rules of Excelsior Endeavor refuse."""

from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.refusals import TellsOfFoe, WrongDiceCount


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
    name: str
    attribute: str

    def sentence(self) -> str:
        return f"{self.name} has no rating for {self.attribute}."


class FoeUnrated(Unrated, TellsOfFoe):
    entry: int


class WrongDiceForFoe(WrongDiceCount, TellsOfFoe):
    """The right number of dice would give the foe's defence away."""


class IsAttribute(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is an attribute. It is no power, and cannot be lost."


class DoesNoDamage(NotAllowed):
    trait: str

    def sentence(self) -> str:
        return f"{self.trait} does no damage. Name a power, Strength, or the grid's Power."


class WhichTraitHits(NotAllowed):
    power: str

    def sentence(self) -> str:
        return f"{self.power} does the damage. Name the trait that is rolled to hit, too."


class AttacksSelf(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is both the attacker and the target. Name another target."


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
            "lacks."
        )
