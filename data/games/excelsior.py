"""The events of Excelsior Endeavor."""

from typing import Annotated, Literal

from msgspec import Meta

from plotledger.data.events import CharacterId, Count, Joined, Outcome, Personal, PoolThrow

Layout = Literal["named", "grid"]
REALMS = ("Physical", "Mental", "Social")
LAYOUTS: dict[Layout, tuple[str, ...]] = {
    "named": (
        "Combatives",
        "Motor Skill",
        "Strength",
        "Conditioning",
        "Reasoning",
        "Instincts",
        "Willpower",
        "Sociability",
    ),
    "grid": tuple(
        f"{realm} {use}" for realm in REALMS for use in ("Power", "Accuracy", "Resistance")
    ),
}
# The powers that are armour. The first is the name that armour gets if it is given none.
ARMOUR = ("Armour", "Armor", "Body Armour", "Body Armor")
MOST_EXTRA_DICE = 100


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    """A character joined with this sheet."""

    # Which set of attributes it has.
    layout: Layout
    # Attributes and powers.
    traits: dict[str, Count]


class Pool(PoolThrow, frozen=True):
    """A trait's dice were rolled, with the Null Die."""

    family = "roll"
    trait: str
    # Every face of the Null Die, which rolls again on a 6.
    null: tuple[int, ...] = ()
    # More dice or fewer, as the GM allowed, and the Hero Points that were paid for them.
    extra: Annotated[int, Meta(ge=-MOST_EXTRA_DICE, le=MOST_EXTRA_DICE)] = 0
    spend: Count = 0
    # The trait that does the damage, if there is any to do.
    power: str = ""
    # How many sixes there were.
    levels: Outcome[int] = 0
    fumble: Outcome[bool] = False
    colour: Outcome[str] = ""
    # Levels above Red, each a column for the effect.
    shift: Outcome[int] = 0
    # Format 1 stored damage for rolls with no `power` too, where it is ignored.
    damage: Outcome[Count | None] = None
    # The arithmetic behind the damage, unless that would give a foe's ratings away.
    basis: Outcome[str] = ""

    def needs_format_2(self) -> bool:
        return bool(self.extra or self.spend or self.power or self.old_pool)


class PoolRolled(Pool, frozen=True, tag="roll"):
    """A roll that wounds nobody who has a sheet."""

    # The resistance, or None if the roll is unopposed.
    against: Count | None = None
    armour: Count = 0
    # The rank number of the effect, if it has one.
    rank: Count | None = None
    # The effect's rank number after the shift, and its column.
    effect: Outcome[int | None] = None
    column: Outcome[str] = ""

    def needs_format_2(self) -> bool:
        # Format 1 would work out damage for any opposed roll.
        return self.against is not None or super().needs_format_2()


class Attacked(Pool, frozen=True, kw_only=True, tag="attack"):
    """One roll that hits or misses a target, and wounds it."""

    target: CharacterId
    # What the GM named in place of the target's usual traits and armour.
    defence: str = ""
    resist: str = ""
    armour: Count | None = None
    # The traits that were used. Nothing defends against an unopposed attack.
    defended_by: Outcome[str] = ""
    resisted_by: Outcome[str] = ""
    # The target has no health left afterwards.
    down: Outcome[bool] = False


class Wounded(Personal, frozen=True, tag="damage"):
    """A character or a foe was hit."""

    # The rating of what hit them.
    rating: Count
    # The trait that resisted.
    resist: str = ""
    # None means the armour on the sheet.
    armour: Count | None = 0
    damage: Outcome[Count] = 0
    # Only for a foe, whose health the players cannot work out.
    down: Outcome[bool] = False

    def needs_format_2(self) -> bool:
        return self.armour is None


class Healed(Personal, frozen=True, tag="heal"):
    """A character's or a foe's wounds were healed."""

    # The healing given, which may be more than the wounds. None heals them all.
    amount: Count | None = None
    # Set only for a foe, if he still has no health left.
    down: Outcome[bool] = False
