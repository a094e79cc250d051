"""What the rules of Astro Cross refuse."""

from plotledger.ledger.errors import NotAllowed


class NotHigher(NotAllowed):
    """An advance is to a value that the trait has reached."""

    trait: str
    value: str

    def sentence(self) -> str:
        return f"{self.trait} is already {self.value}."


class IsTrait(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is a trait, which everyone has. It is no Skill or Power."


class OtherKind(NotAllowed):
    name: str
    kind: str

    def sentence(self) -> str:
        return f"{self.name} is on the sheet as a {self.kind}. Say so, or use another name."
