"""What is refused to a seat, and the other refusals in a player's words."""

from plotledger.ledger import refusals
from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.text.words import cited


class NoSeat(NotAllowed):
    """The token belongs to no link, or to one that has ended."""

    def sentence(self) -> str:
        return (
            "This needs your own link from the GM. If you had one, it has been replaced or "
            "revoked: ask for a new one."
        )


class NotYours(NotAllowed):
    def sentence(self) -> str:
        return "That is another player's, or the GM's."


class NotFound(NotAllowed):
    what: str

    def sentence(self) -> str:
        return f"There is no such {self.what}."


class NotAtTheTable(NotAllowed):
    name: str

    def sentence(self) -> str:
        return (
            f"{self.name} is not in a session tonight, and dice count only in one. They open when "
            "the GM starts it."
        )


class PriceChanged(NotAllowed):
    was: int
    now: int

    def sentence(self) -> str:
        return f"The price has changed from {self.was} to {self.now}, so nothing was spent."


class DearerThanAsked(NotAllowed):
    was: int
    now: int

    def sentence(self) -> str:
        return (
            f"It was asked for at {self.was}, and now costs {self.now}. Decline it, so that it "
            "can be asked for at the new price."
        )


class AlreadyAsked(NotAllowed):
    number: int

    def sentence(self) -> str:
        return (
            f"That has already been sent to the GM, as entry {self.number}, and is waiting for an "
            "answer."
        )


class TooManyWaiting(NotAllowed):
    most: int

    def sentence(self) -> str:
        return (
            f"You have {self.most} requests and disputes waiting. Withdraw one, or wait for the GM."
        )


class NotAGuest(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is the name of a player or a character. Give the guest another."


class NotInvited(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"There is no such link to revoke for {self.name}."


class LinkRevoked(NotAllowed):
    def sentence(self) -> str:
        return "The link that this form made has since been revoked. Make a new one."


def in_players_words(refusal: NotAllowed) -> str:
    """A refusal's words without the advice that only a GM could follow."""
    match refusal:
        case refusals.TellsOfFoe():
            return str(refusals.TellsOfFoe())
        case refusals.IncomeTypedLater():
            return (
                f"{refusal.name} had only {refusal.balance} when entry {refusal.entry} was made, "
                f"and this takes {refusal.price}. What came in afterwards cannot be spent on it."
            )
        case refusals.CannotAfford(needed_by=None):
            return (
                f"{refusal.name} cannot afford this now. It costs {refusal.price} and the balance "
                f"is {refusal.balance}, so nothing was spent."
            )
        case refusals.CannotAfford():
            return f"{refusal.name} cannot afford this: the balance is needed for a later entry."
        case refusals.BooksClosed():
            return f"The books are closed through {refusal.through}. Only the GM can add to them."
        case refusals.WouldStrand():
            return "That would undo something that has happened since. Ask the GM."
    return str(refusal)


def in_gms_words(refusal: NotAllowed) -> str:
    """A refusal's words, and how the GM can get past it on the site."""
    match refusal:
        case refusals.WouldStrand(entries=[first, *_]):
            return (
                f"That would make {cited(each.number for each in refusal.entries)} impossible. "
                f"{first.refusal} Undo what depends on it first."
            )
        case refusals.IncomeTypedLater():
            return (
                f"{refusal} Strike out entry {refusal.entry} and enter it anew, which puts it last."
            )
        case refusals.RepeatedSession():
            return f"{refusal} If this is a second one, give it a title of its own."
    return str(refusal)
