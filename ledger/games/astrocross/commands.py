"""The commands of Astro Cross, for `Ledger.write`. Characters and traits are given by name."""

from collections.abc import Collection, Mapping, Sequence
from typing import cast, get_args

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from plotledger.data.entries import FoeRating
from plotledger.data.games import astrocross
from plotledger.data.games.astrocross import (
    AbilityBought,
    Acted,
    Advanced,
    CharacterAdded,
    ExhaustionChecked,
    Movement,
    PanelsPassed,
    StoryChanged,
)
from plotledger.data.games.astrocross import AbilityKind as AbilityKind
from plotledger.data.games.astrocross import Result as Result
from plotledger.data.games.astrocross import Use as Use
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.astrocross.rules import KINDS as KINDS
from plotledger.ledger.games.astrocross.rules import thirds, trait_named
from plotledger.ledger.games.fights.commands import FoeCommand, Ratings
from plotledger.ledger.games.story import earlier_story, story_facts
from plotledger.ledger.text.names import checked_name, checked_names, checked_text, find, same
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.keeping import merged
from plotledger.ledger.write.staging import admit, dice_for, required
from plotledger.projections.games.astrocross import improved

# In Metapoints and their thirds, such as 5, "5+" or "6-".
Value = int | str
# By how much a Skill or a Power raises running, swimming, or the exhaustion check's Opposed Value.
Raises = Mapping[Use, Value]


class Ability(Struct, frozen=True):
    """A Skill or a Power on a new sheet."""

    name: str
    kind: AbilityKind
    value: Value = 0
    raises: Raises = field(default_factory=dict)
    # What the GM asks for it. None keeps a corrected sheet's.
    price: int | None = None


def _in_thirds(typed: Value | UnsetType | None, old: int | None = None) -> int | None:
    if typed is UNSET:
        return old
    return None if typed is None else thirds(typed)


def _raises(typed: Raises) -> dict[Use, int]:
    return {cast(Use, find(use, get_args(Use), "use")): thirds(typed[use]) for use in typed}


def _traits(typed: Mapping[str, Value]) -> dict[str, int]:
    codes = checked_names(map(trait_named, typed), "trait")
    return dict(zip(codes, map(thirds, typed.values()), strict=True))


def _abilities(
    typed: Sequence[Ability], old: Mapping[str, astrocross.Ability]
) -> dict[str, astrocross.Ability]:
    """Abilities as they are stored. A retyped one keeps its old raises and price by default."""
    found, names = {}, checked_names((each.name for each in typed), "Skill or Power")
    for name, each in zip(names, typed, strict=True):
        was = old.get(same(name, old) or "", astrocross.Ability(each.kind))
        new = improved(replace(was, kind=each.kind), thirds(each.value), _raises(each.raises))
        if each.price is not None and each.price < 0:
            raise BadValue(f"A price is 0 or more, not {each.price}. Check that of {name}.")
        found[name] = replace(new, paid=was.paid if each.price is None else each.price)
    return found


def _by_code(names: Sequence[str], kept: Collection[str]) -> list[str]:
    """Replace each trait's name by its code. Names that are in `kept` stay as they are."""
    return [each if same(each, kept) else trait_named(each) for each in names]


class AddCharacter(CommandWithOptions, frozen=True, tag="astrocross.add_character"):
    """Add a character, whose sheet is free unless it is built from `origin_points`."""

    name: str | UnsetType = UNSET
    player: str | UnsetType = UNSET
    # Points in hand, for a character who is already in play.
    balance: int | UnsetType = UNSET
    # Those left out are 0.
    traits: Mapping[str, Value] | UnsetType | None = UNSET
    # In place of `balance`. The sheet is paid for out of these, and what is left is the balance.
    origin_points: int | None = None
    abilities: Sequence[Ability] = ()

    def stage(self, draft: Draft) -> None:
        if self.origin_points is not None and self.balance is not UNSET:
            raise BadValue("Give Origin Points or a balance, not both.")
        blank = CharacterAdded(name="", player="", traits={})
        had = (draft.replaced_event(self, CharacterAdded) or blank).abilities
        drop = _by_code(self.drop, ["balance", "trait", "traits", *had])
        old = draft.kept(replace(self, drop=drop), blank)
        balance = (
            given(self.balance, old.balance) if self.origin_points is None else self.origin_points
        )
        keeps_points = self.balance is UNSET and not same("balance", drop)
        event = CharacterAdded(
            name=given(self.name, old.name),
            player=given(self.player, old.player),
            balance=balance,
            net_worth=balance,
            charged=self.origin_points is not None or (old.charged and keeps_points),
            traits=old.traits | _traits(self.traits or {}),
            abilities=merged(old.abilities, _abilities(self.abilities, old.abilities), "ability"),
        )
        for each in self.abilities if event.charged else ():
            if each.price is None and not same(each.name, old.abilities):
                raise BadValue(
                    f"What does {each.name} cost? The GM gives its price, which may be 0."
                )
        admit(draft, self, event)


class AddFoe(FoeCommand, frozen=True, tag="astrocross.add_foe"):
    """Add an opponent to a session's fight. His ratings are private."""

    name: str | UnsetType = UNSET
    traits: Mapping[str, Value] | None = None
    abilities: Sequence[Ability] = ()

    def rating_named(self, name: str, ratings: Ratings) -> str:
        return super().rating_named(_by_code([name], ratings)[0], ratings)

    def ratings(self, _draft: Draft, old: Ratings) -> Ratings:
        had = {
            name: astrocross.Ability("power", raises=cast(dict[Use, int], each.raises))
            for name, each in old.items()
        }
        traits = _traits(self.traits or {}).items()
        return {code: FoeRating("trait", value) for code, value in traits} | {
            name: FoeRating(each.kind, each.value, cast(dict[str, int], each.raises))
            for name, each in _abilities(self.abilities, had).items()
        }

    def stage(self, draft: Draft) -> None:
        self.add(draft, self.name)


class Advance(CommandWithOptions, frozen=True, tag="astrocross.advance"):
    """Advance a trait with Origin or Experience Points."""

    character: str
    trait: str
    # The new value. By default, and with None, one Metapoint up.
    to: Value | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        target = _in_thirds(self.to, draft.kept(self, Advanced(0, "")).to)
        draft.add(self, Advanced(draft.character(self.character), trait_named(self.trait), target))


class BuyAbility(CommandWithOptions, frozen=True, tag="astrocross.buy_ability"):
    """Buy or improve a Skill or a Power, at the price that the GM gives."""

    character: str
    what: AbilityKind
    name: str
    price: int | UnsetType = UNSET
    # What is left out of these two stays as it was.
    value: Value | UnsetType | None = UNSET
    raises: Raises | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, AbilityBought(0, "", self.what, 0))
        if (price := required(self.price, old.amount or None, "price", "a price")) < 1:
            raise BadValue(f"A price is at least 1, not {price}. What is free is the story's.")
        value = _in_thirds(self.value, old.value)
        raises = old.raises | _raises(given(self.raises, {}))
        who, name = draft.character(self.character), checked_name(self.name)
        draft.add(self, AbilityBought(who, name, self.what, price, value, raises))


class Story(Command, frozen=True, tag="astrocross.story"):
    """Set a trait, or give or take a Skill or a Power, as the story decided. Needs a reason."""

    character: str
    trait: str
    value: Value | None = None
    # "skill" or "power". Only a new one needs it.
    what: str | UnsetType = UNSET
    lost: bool = False
    raises: Raises = field(default_factory=dict)

    def stage(self, draft: Draft) -> None:
        old = earlier_story(draft, self, StoryChanged, self.trait)
        raises = (old.raises if old else {}) | _raises(self.raises)
        who = draft.character(self.character)
        typed = StoryChanged(who, self.trait, 0, lost=self.lost, raises=raises)
        draft.add(self, story_facts(draft, self, typed, _in_thirds(self.value), self.what, KINDS))


def _result(typed: str) -> Result:
    return cast(Result, find(typed.replace("-", " "), get_args(Result), "result"))


class Act(CommandWithOptions, frozen=True, tag="astrocross.action"):
    """Record an action of a character or a foe, with the result that the GM names."""

    character: str
    # In any words, such as a trait's name.
    action: str
    # Epic Fail, Crit Fail, Fail, Cyan, Magenta, Yellow or Black.
    result: str
    # Whom it was against.
    target: str | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        if not (action := checked_text(self.action, "action")):
            raise BadValue("Say what the action was.")
        target = draft.target(self, self.target, draft.kept(self, Acted(0, "", "Fail")).target)
        who = draft.fighter(self, self.character)
        draft.add(self, Acted(who, action, _result(self.result), target))


class CheckExhaustion(Command, frozen=True, tag="astrocross.exhaustion"):
    """Apply an exhaustion check's result, and roll its durations."""

    character: str
    # As in `Act`.
    result: str | UnsetType = UNSET
    # The faces. With None, the program rolls.
    dice: Sequence[int] | None = None
    # Otherwise they are running.
    swimming: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.replaced_event(self, ExhaustionChecked)
        who = draft.fighter(self, self.character)
        swims = given(self.swimming, bool(old and old.movement == "swimming"))
        movement: Movement = "swimming" if swims else "running"
        result = required(self.result, old.result if old else None, "result", "a result")
        faces, drawn = dice_for(draft.replaced(self), self.dice)
        draft.add(
            self,
            ExhaustionChecked(who, _result(result), movement=movement, dice=faces, drawn=drawn),
        )


class PassPanels(Command, frozen=True, tag="astrocross.panels"):
    """Let Panels pass in the latest fight, which wears exhaustion off."""

    count: int = 1

    def stage(self, draft: Draft) -> None:
        draft.add(self, PanelsPassed(self.count))


# The names that the manual uses. Calling one makes the command, with its fields as arguments.
action = Act
add_character = AddCharacter
add_foe = AddFoe
advance = Advance
buy_ability = BuyAbility
exhaustion = CheckExhaustion
panels = PassPanels
story = Story
