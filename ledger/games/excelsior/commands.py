"""The commands of Excelsior Endeavor, for `Ledger.write`. Characters are given by name."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import FoeRating
from plotledger.data.events import TraitChanged
from plotledger.data.games.excelsior import (
    ARMOUR,
    LAYOUTS,
    MOST_EXTRA_DICE,
    Attacked,
    CharacterAdded,
    Healed,
    Layout,
    Pool,
    PoolRolled,
    Wounded,
)
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.excelsior.rules import KINDS as KINDS
from plotledger.ledger.games.excelsior.rules import OTHER, check_layout
from plotledger.ledger.games.fights.commands import FoeCommand, Ratings
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.games.story import story_facts
from plotledger.ledger.refusals import OutOfRange
from plotledger.ledger.text.names import checked_names, find, same
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.keeping import merged
from plotledger.ledger.write.staging import admit, dice_for, required, with_pool_mark


def _typed_traits(command: AddCharacter | AddFoe, layout: Layout) -> dict[str, int]:
    attributes, powers = command.attributes or {}, [*(command.powers or {}).items()]
    check_layout(attributes, layout)
    spelt = [(find(each, LAYOUTS[layout], "attribute"), attributes[each]) for each in attributes]
    spelt += [(same(name, LAYOUTS[layout]) or name, rating) for name, rating in powers]
    spelt += [(ARMOUR[0], command.armour)] if command.armour else []
    names = checked_names((name for name, _ in spelt), "trait")
    return dict(zip(names, (rating for _, rating in spelt), strict=True))


class AddCharacter(CommandWithOptions, frozen=True, tag="excelsior.add_character"):
    """Add a character, with a rating for each attribute and power."""

    name: str | UnsetType = UNSET
    player: str | UnsetType = UNSET
    # Hero Points in hand.
    balance: int | UnsetType = UNSET
    # Of the campaign's layout.
    attributes: Mapping[str, int] | None = None
    powers: Mapping[str, int] | None = None
    # Short for the power of that name.
    armour: int = 0

    def stage(self, draft: Draft) -> None:
        layout = draft.rules_for(self, ExcelsiorRules).attributes.layout
        old = draft.kept(self, CharacterAdded(name="", player="", layout=layout, traits={}))
        # A correction keeps its layout, unless it retypes attributes in the one now in force.
        if not any(same(each, LAYOUTS[layout]) for each in self.attributes or ()):
            layout = old.layout
        outdated = LAYOUTS[old.layout] if layout != old.layout else ()
        traits = {name: rating for name, rating in old.traits.items() if name not in outdated}
        balance = given(self.balance, old.balance)
        event = CharacterAdded(
            name=given(self.name, old.name),
            player=given(self.player, old.player),
            balance=balance,
            net_worth=balance,
            layout=layout,
            traits=merged(traits, _typed_traits(self, layout), "trait"),
        )
        admit(draft, self, event)


class AddFoe(FoeCommand, frozen=True, tag="excelsior.add_foe"):
    """Add an opponent to a session's fight. His ratings are private."""

    name: str | UnsetType = UNSET
    attributes: Mapping[str, int] | None = None
    powers: Mapping[str, int] | None = None
    armour: int = 0
    # The rating of each attribute that has never been given one of its own.
    others: int | None = None

    def ratings(self, draft: Draft, old: Ratings) -> Ratings:
        layout = draft.rules_for(self, ExcelsiorRules).attributes.layout
        own = [] if self.only_given else [name for name in old if old[name].kind != OTHER]
        rest = [] if self.others is None else [each for each in LAYOUTS[layout] if each not in own]
        return dict.fromkeys(rest, FoeRating(OTHER, self.others or 0)) | {
            name: FoeRating("attribute" if name in LAYOUTS[layout] else "power", value)
            for name, value in _typed_traits(self, layout).items()
        }

    def stage(self, draft: Draft) -> None:
        self.add(draft, self.name)


def _not_negative(*amounts: int | None) -> None:
    if (lowest := min(amount or 0 for amount in amounts)) < 0:
        raise BadValue(
            f"Ratings, armour, healing and Hero Points are 0 or more, not {lowest}. Check the "
            "number."
        )


def _pool[P: Pool](draft: Draft, command: Roll | Attack, old: P) -> P:
    """Update `old` with the fields that a roll and an attack have in common."""
    extra, spend = given(command.extra, old.extra), given(command.spend, old.spend)
    _not_negative(spend)
    if abs(extra) > MOST_EXTRA_DICE:
        raise OutOfRange("The number of extra dice", -MOST_EXTRA_DICE, MOST_EXTRA_DICE, extra)
    faces, drawn = dice_for(draft.replaced(command), command.dice)
    return replace(
        old,
        character=draft.fighter(command, command.character),
        trait=given(command.trait, old.trait),
        power=given(command.power, old.power),
        extra=extra,
        spend=spend,
        dice=faces,
        null=old.null if command.null is None else tuple(command.null),
        drawn=drawn and command.null is None,
    )


class Roll(CommandWithOptions, frozen=True, tag="excelsior.roll"):
    """Roll a trait's rating in d6, plus the Null Die."""

    character: str
    trait: str | UnsetType = UNSET
    # The faces, and every face of the Null Die. With neither, the program rolls.
    dice: Sequence[int] | None = None
    null: Sequence[int] | None = None
    # For an opposed roll, the resistance and the armour of something that has no sheet.
    against: int | UnsetType | None = UNSET
    armour: int | UnsetType = UNSET
    # The effect's rank, to apply a column shift to.
    rank: Rank | UnsetType | None = UNSET
    # The trait that damages that thing. With none, there is no damage.
    power: str | UnsetType = UNSET
    # More dice or fewer, as the GM allows, and the Hero Points that are paid for them.
    extra: int | UnsetType = UNSET
    spend: int | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, PoolRolled(0, ""))
        required(self.trait, old.trait or None, "trait", "a trait")
        against, armour = given(self.against, old.against), given(self.armour, old.armour)
        _not_negative(against, armour)
        number = None
        if (rank := given(self.rank, old.rank)) is not None:
            number = rank_number(rank, draft.rules_for(self, ExcelsiorRules).ranks)
        event = replace(_pool(draft, self, old), against=against, armour=armour, rank=number)
        draft.add(self, with_pool_mark(draft.replaced(self), event))


class Attack(CommandWithOptions, frozen=True, tag="excelsior.attack"):
    """Roll to hit a character or a foe, and record the wound."""

    character: str
    target: str
    # What is rolled. For a Power attribute of the grid, by default the Accuracy of its realm.
    trait: str | UnsetType = UNSET
    # What does the damage: Strength, a Power attribute or a power.
    power: str | UnsetType = UNSET
    # These four are as in `Roll`.
    dice: Sequence[int] | None = None
    null: Sequence[int] | None = None
    extra: int | UnsetType = UNSET
    spend: int | UnsetType = UNSET
    # In place of the target's usual traits and armour.
    defence: str | UnsetType = UNSET
    resist: str | UnsetType = UNSET
    armour: int | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, Attacked(0, "", target=0))
        required(self.power, old.power or None, "with", "a source of damage")
        _not_negative(armour := given(self.armour, old.armour))
        event = replace(
            _pool(draft, self, old),
            target=draft.fighter(self, self.target),
            defence=given(self.defence, old.defence),
            resist=given(self.resist, old.resist),
            armour=armour,
        )
        draft.add(self, with_pool_mark(draft.replaced(self), event))


class Damage(CommandWithOptions, frozen=True, tag="excelsior.damage"):
    """Record a hit on a character or a foe from a power of this rating."""

    character: str
    rating: int
    # The trait that resists, by default Conditioning or Physical Resistance.
    resist: str | UnsetType = UNSET
    # By default, and with None, that on the sheet.
    armour: int | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, Wounded(0, 0, armour=None))
        resist, armour = given(self.resist, old.resist), given(self.armour, old.armour)
        _not_negative(self.rating, armour)
        draft.add(self, Wounded(draft.fighter(self, self.character), self.rating, resist, armour))


class Heal(CommandWithOptions, frozen=True, tag="excelsior.heal"):
    """Restore a character's or a foe's health."""

    character: str
    # By default, and with None, all of it.
    amount: int | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        amount = given(self.amount, draft.kept(self, Healed(0)).amount)
        _not_negative(amount)
        draft.add(self, Healed(draft.fighter(self, self.character), amount))


class Story(Command, frozen=True, tag="excelsior.story"):
    """Set a rating as the table decided, or take a power away. Needs a reason."""

    character: str
    trait: str
    rating: int | None = None
    # "attribute" or "power". Only a new power needs it.
    what: str | UnsetType = UNSET
    lost: bool = False

    def stage(self, draft: Draft) -> None:
        typed = TraitChanged(draft.character(self.character), self.trait, 0, lost=self.lost)
        draft.add(self, story_facts(draft, self, typed, self.rating, self.what, KINDS))


# The names that the manual uses. Calling one makes the command, with its fields as arguments.
add_character = AddCharacter
add_foe = AddFoe
attack = Attack
damage = Damage
heal = Heal
roll = Roll
story = Story
