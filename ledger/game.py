"""What a game gives the core: its state, a decider for each event, and its folds."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Closing, Event
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.names import find, same, slip_for
from plotledger.ledger.rules import added_since_format_1
from plotledger.projections import accounts, roster
from plotledger.projections.campaign import Campaign, Character, Folds

# Rolls one die with the given number of sides.
Dice = Callable[[int], int]
# What folding or deciding a forged entry can run into.
FORGERY = (LookupError, ValueError, TypeError, ArithmeticError)
IMPOSSIBLE = "no command could have written it"


def is_typed(entry: Entry, reinstated: Container[int]) -> bool:
    """Whether a person has just asked for this entry, which is then checked more strictly."""
    return not (entry.commit or entry.automatic or entry.number in reinstated)


def no_dice(_sides: int) -> int:
    """For deciding an entry whose draws must all be stored already."""
    raise Refusal("Its stored draw is missing, or names someone who did not play.")


class Moment(Struct):
    """The circumstances in which an entry is decided."""

    entry: Entry
    game: str
    dice: Dice
    # True on a players' copy.
    withheld: bool = False
    # For messages about characters who join later.
    names: Mapping[CharacterId, str] = {}
    # New entries, by number, that only bring an earlier version back.
    reinstated: Container[int] = ()
    # New entries, by number, whose name is meant even if it is nearly one on the sheet.
    insisted: Container[int] = ()
    # The names that typed entries have put on sheets so far, without insisting.
    new_names: set[tuple[CharacterId, str]] = set()

    @property
    def typed(self) -> bool:
        """False when a stored entry is being decided again."""
        return is_typed(self.entry, self.reinstated)

    @property
    def may_be_slip(self) -> bool:
        return self.typed and self.entry.number not in self.insisted

    def member(self, campaign: Campaign, character: CharacterId) -> Character:
        if found := campaign.characters.get(character):
            return found
        name = self.names.get(character, "That character")
        raise Refusal(
            f"{name} had not joined by {self.entry.on}. "
            f"Use a later date, or move entry {character} with `character add --replaces`."
        )

    def active(self, campaign: Campaign, character: CharacterId) -> Character:
        found = campaign.characters.get(character) or self.member(campaign, character)
        if found.retired:
            raise Refusal(
                f"{found.name} is retired on {self.entry.on}. "
                "Use an earlier date, or `character return` first."
            )
        return found

    def find(self, name: str, names: Collection[str], what: str) -> str:
        """Only a typed name may be a prefix: a stored one must not drift to another."""
        return find(name, names, what, prefix=self.typed)

    def check_no_slip(self, name: str, names: Collection[str], *, prefix: bool = True) -> None:
        """Refuse a typed name that would be new on a sheet, and is nearly one that is there."""
        character = getattr(self.entry.event, "character", 0)
        if self.may_be_slip:
            typed, meant = name, slip_for(name, names, prefix=prefix)
            if not same(name, names):
                self.new_names.add((character, name))
        elif self.new_names and self.entry.commit:
            # A back-dated slip comes before the name that it was meant to be.
            earlier = [each for each in names if (character, each) in self.new_names]
            typed, meant = slip_for(name, earlier, prefix=False) or "", name
        else:
            return
        if typed and meant:
            raise Refusal(
                f"{typed} would be new on the sheet. Did you mean {meant}? "
                f"If {typed} is something else, add --new."
            )

    def throw(self, faces: tuple[int, ...], drawn: bool, count: int, sides: int) -> tuple[int, ...]:
        """Check dice against their pool, or roll those that the program is to and has not yet."""
        if drawn and self.typed:
            return (*faces[:count], *(self.dice(sides) for _ in range(count - len(faces))))
        if len(faces) != count:
            raise Refusal(
                f"This takes {count}d{sides}, not {len(faces)}. Give one face for each die."
            )
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} shows 1 to {sides}, not {face}. Check the dice.")
        return faces

    def need_reason(self, what: str) -> None:
        if self.typed and not self.entry.reason:
            raise Refusal(f"{what} needs a reason. Add --reason.")


# Returns the event with its outcome, or raises `Refusal`.
Deciders = dict[type[Event], Callable[[Any, Any, Moment], Event]]


class Game:
    def __init__(
        self,
        *,
        name: str,
        title: str,
        currency: str,
        state: type[Campaign],
        deciders: Deciders,
        folds: Iterable[Folds],
        net_worth: str = "Earned",
    ) -> None:
        self.name, self.title, self.currency = name, title, currency
        # What the game calls the second figure, which no purchase lowers.
        self.net_worth = net_worth
        self.state, self.deciders = state, deciders
        listed = [
            item for table in (roster.FOLDS, accounts.FOLDS, *folds) for item in table.items()
        ]
        self.folds = {
            event: [fold for base, fold in listed if issubclass(event, base)] for event in deciders
        }
        self.closing = next((event for event in deciders if issubclass(event, Closing)), None)

    def before_opening(self) -> Campaign:
        """The state that the first entry is folded into."""
        return self.state(opening_rules=added_since_format_1(self.name))

    def fold(self, campaign: Campaign, entries: Iterable[Entry]) -> None:
        folds = self.folds
        for entry in entries:
            event = entry.event
            try:
                for fold in folds[type(event)]:
                    fold(campaign, event, entry)
            except FORGERY as error:
                raise Damaged(entry.number, IMPOSSIBLE) from error

    def decide(
        self, campaign: Campaign, entries: Iterable[Entry], moment: Moment
    ) -> Iterator[tuple[Entry, Entry | Refusal]]:
        """Decide and fold each entry, yielding those that come out otherwise or not at all."""
        deciders, folds = self.deciders, self.folds
        for entry in entries:
            moment.entry = entry
            kind = type(entry.event)
            try:
                event = deciders[kind](campaign, entry.event, moment)
                if event is not entry.event and event != entry.event:
                    entry = replace(entry, event=event)
                    yield moment.entry, entry
                for fold in folds[kind]:
                    fold(campaign, event, entry)
            except Refusal as refusal:
                yield entry, refusal
            except FORGERY as error:
                raise Damaged(entry.number, IMPOSSIBLE) from error
