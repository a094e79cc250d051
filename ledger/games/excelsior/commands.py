"""The commands of Excelsior Endeavor, for `Ledger.write`. Characters are given by name."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType

from plotledger.data.events import TraitChanged
from plotledger.data.games.excelsior import (
    LAYOUTS,
    CharacterAdded,
    Healed,
    Layout,
    PoolRolled,
    Wounded,
)
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.excelsior.refusals import OtherLayout
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.text.names import checked_name, checked_names, find, same
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.keeping import merged
from plotledger.ledger.write.staging import admit, dice_for, required


def _attributes(typed: Mapping[str, int], layout: Layout) -> list[str]:
    for other, names in LAYOUTS.items():
        if other != layout and (stray := [each for each in typed if same(each, names)]):
            raise OtherLayout(stray[0], other, layout)
    return [find(each, LAYOUTS[layout], "attribute") for each in typed]


class AddCharacter(CommandWithOptions, frozen=True, tag="excelsior.add_character"):
    """Add a character, with a rating for each attribute and power."""

    name: str | UnsetType = UNSET
    player: str | UnsetType = UNSET
    # Hero Points in hand.
    balance: int | UnsetType = UNSET
    # Of the campaign's layout.
    attributes: Mapping[str, int] | None = None
    powers: Mapping[str, int] | None = None

    def stage(self, draft: Draft) -> None:
        layout = draft.rules_for(self, ExcelsiorRules).attributes.layout
        attributes, powers = self.attributes or {}, self.powers or {}
        old = draft.kept(self, CharacterAdded(name="", player="", layout=layout, traits={}))
        # A correction keeps its layout, unless it retypes attributes in the one now in force.
        if not any(same(each, LAYOUTS[layout]) for each in attributes):
            layout = old.layout
        outdated = LAYOUTS[old.layout] if layout != old.layout else ()
        traits = {name: rating for name, rating in old.traits.items() if name not in outdated}
        names = checked_names([*_attributes(attributes, layout), *powers], "trait")
        typed = dict(zip(names, [*attributes.values(), *powers.values()], strict=True))
        balance = given(self.balance, old.balance)
        event = CharacterAdded(
            name=given(self.name, old.name),
            player=given(self.player, old.player),
            balance=balance,
            net_worth=balance,
            layout=layout,
            traits=merged(traits, typed, "trait"),
        )
        admit(draft, self, event)


def _not_negative(*amounts: int | None) -> None:
    if (lowest := min(amount or 0 for amount in amounts)) < 0:
        raise BadValue(
            f"Ratings, armour and healing are 0 or more, not {lowest}. Check the number."
        )


class Roll(CommandWithOptions, frozen=True, tag="excelsior.roll"):
    """Roll a trait's rating in d6, plus the Null Die."""

    character: str
    trait: str | UnsetType = UNSET
    # The faces, and every face of the Null Die. With neither, the program rolls.
    dice: Sequence[int] | None = None
    null: Sequence[int] | None = None
    # The resistance, for an opposed roll, and the target's armour.
    against: int | UnsetType | None = UNSET
    armour: int | UnsetType = UNSET
    # The effect's rank, to apply a column shift to.
    rank: Rank | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, PoolRolled(0, ""))
        trait = required(self.trait, old.trait or None, "trait", "a trait")
        against, armour = given(self.against, old.against), given(self.armour, old.armour)
        _not_negative(against, armour)
        faces, drawn = dice_for(draft.replaced(self), self.dice)
        null = old.null if self.null is None else tuple(self.null)
        number = None
        if (rank := given(self.rank, old.rank)) is not None:
            number = rank_number(rank, draft.rules_for(self, ExcelsiorRules).ranks)
        who, drawn = draft.character(self.character), drawn and self.null is None
        draft.add(
            self, PoolRolled(who, trait, null, against, armour, number, dice=faces, drawn=drawn)
        )


class Damage(CommandWithOptions, frozen=True, tag="excelsior.damage"):
    """Record a hit on a character from a power of this rating."""

    character: str
    rating: int
    # The trait that resists, by default Conditioning or Physical Resistance.
    resist: str | UnsetType = UNSET
    armour: int | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, Wounded(0, 0))
        resist, armour = given(self.resist, old.resist), given(self.armour, old.armour)
        _not_negative(self.rating, armour)
        draft.add(self, Wounded(draft.character(self.character), self.rating, resist, armour))


class Heal(CommandWithOptions, frozen=True, tag="excelsior.heal"):
    """Restore a character's health."""

    character: str
    # By default, and with None, all of it.
    amount: int | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        amount = given(self.amount, draft.kept(self, Healed(0)).amount)
        _not_negative(amount)
        draft.add(self, Healed(draft.character(self.character), amount))


class Story(Command, frozen=True, tag="excelsior.story"):
    """Set a rating as the table decided. Needs a reason."""

    character: str
    trait: str
    rating: int

    def stage(self, draft: Draft) -> None:
        draft.add(
            self,
            TraitChanged(draft.character(self.character), checked_name(self.trait), self.rating),
        )


# A command whose fields are its arguments is made by calling its class, under the manual's name.
add_character = AddCharacter
damage = Damage
heal = Heal
roll = Roll
story = Story
