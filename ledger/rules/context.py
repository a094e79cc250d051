"""What a decider may know besides the campaign and its event, and the checks that most share."""

from collections.abc import Callable, Collection, Container, Mapping

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, PoolThrow
from plotledger.ledger import refusals
from plotledger.ledger.text.names import find, same, slip_for
from plotledger.projections.campaign import Campaign, Character, Foe

# Rolls one die with the given number of sides.
Dice = Callable[[int], int]


def is_typed(entry: Entry, reinstated: Container[int]) -> bool:
    """Whether a person has just asked for this entry, which is then checked more strictly."""
    return not (entry.is_stored or entry.automatic or entry.number in reinstated)


def no_dice(_sides: int) -> int:
    """For deciding an entry whose draws must all be stored already."""
    raise refusals.MissingDraw()


class DecisionContext(Struct):
    """The circumstances in which an entry is decided."""

    entry: Entry
    dice: Dice
    # Scores cannot be seen, as on a players' copy.
    withheld: bool = False
    # For messages about characters who join later.
    names: Mapping[CharacterId, str] = {}
    # Likewise about foes who are gone, or yet to come.
    foes: Callable[[CharacterId], Foe | None] = lambda _: None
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
        if character not in self.names:
            raise refusals.NoSuchCharacter(character)
        raise refusals.NotJoined(self.names[character], character, self.entry.on)

    def active(self, campaign: Campaign, character: CharacterId) -> Character:
        found = campaign.characters.get(character) or self.member(campaign, character)
        if found.retired:
            raise refusals.IsRetired(found.name, self.entry.on)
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
        elif self.new_names and self.entry.is_stored:
            # A back-dated slip comes before the name that it was meant to be.
            earlier = [each for each in names if (character, each) in self.new_names]
            typed, meant = slip_for(name, earlier, prefix=False) or "", name
        else:
            return
        if typed and meant:
            raise refusals.NearName(typed, meant)

    def throw(self, faces: tuple[int, ...], drawn: bool, count: int, sides: int) -> tuple[int, ...]:
        """Check dice against their pool, or roll those that the program is to and has not yet."""
        if drawn and self.typed:
            return (*faces[:count], *(self.dice(sides) for _ in range(count - len(faces))))
        if len(faces) != count:
            raise refusals.WrongDiceCount(count, sides, len(faces))
        for face in faces:
            if not 1 <= face <= sides:
                raise refusals.ImpossibleFace(sides, face)
        return faces

    def throw_pool(self, event: PoolThrow, count: int | None) -> tuple[tuple[int, ...], bool]:
        """A pool's d6, and whether they are from an old pool. With no `count`, that is not known.

        Dice that were once right stay as they were thrown, whatever the sheet comes to say.
        """
        count = count and max(0, count)
        # Only a later version of an entry can have been marked.
        can_be_marked = bool(self.entry.replaces) or not event.old_pool
        stands = event.old_pool if self.typed else can_be_marked
        if count is None or (stands and len(event.dice) != count):
            faces = self.throw(event.dice, False, len(event.dice), 6)
            return faces, event.old_pool or count is not None
        return self.throw(event.dice, event.drawn, count, 6), False

    def need_reason(self, what: str) -> None:
        if self.typed and not self.entry.reason:
            raise refusals.NeedsReason(what)
