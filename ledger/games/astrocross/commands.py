"""The commands of Astro Cross, for `Ledger.write`. Characters and traits are given by name."""

from collections.abc import Mapping, Sequence
from typing import cast, get_args

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.events import TraitChanged
from plotledger.data.games.astrocross import Advanced, CharacterAdded, ExhaustionChecked
from plotledger.data.games.astrocross import Result as Result
from plotledger.ledger.games.astrocross.rules import thirds, trait_named
from plotledger.ledger.text.names import checked_names, find, same
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.staging import admit, dice_for

# In Metapoints and their thirds, such as 5, "5+" or "6-".
Value = int | str


class AddCharacter(CommandWithOptions, frozen=True, tag="astrocross.add_character"):
    """Add a character, whose traits are not charged."""

    name: str | UnsetType = UNSET
    player: str | UnsetType = UNSET
    # Origin Points to spend.
    balance: int | UnsetType = UNSET
    # Those left out are 0.
    traits: Mapping[str, Value] | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        # A trait is stored under its code, whichever way it is named.
        drop = [
            each if same(each, ("balance", "trait", "traits")) else trait_named(each)
            for each in self.drop
        ]
        old = draft.kept(replace(self, drop=drop), CharacterAdded(name="", player="", traits={}))
        typed, balance = given(self.traits, None) or {}, given(self.balance, old.balance)
        codes = checked_names(map(trait_named, typed), "trait")
        event = CharacterAdded(
            name=given(self.name, old.name),
            player=given(self.player, old.player),
            balance=balance,
            net_worth=balance,
            traits=old.traits | dict(zip(codes, map(thirds, typed.values()), strict=True)),
        )
        admit(draft, self, event)


class Advance(CommandWithOptions, frozen=True, tag="astrocross.advance"):
    """Advance a trait with Origin or Experience Points."""

    character: str
    trait: str
    # The new value. By default, and with None, one Metapoint up.
    to: Value | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        target = draft.kept(self, Advanced(0, "")).to
        if self.to is not UNSET:
            target = None if self.to is None else thirds(self.to)
        draft.add(self, Advanced(draft.character(self.character), trait_named(self.trait), target))


class Story(Command, frozen=True, tag="astrocross.story"):
    """Set a trait as the story decided, free. Needs a reason."""

    character: str
    trait: str
    value: Value

    def stage(self, draft: Draft) -> None:
        who = draft.character(self.character)
        draft.add(self, TraitChanged(who, trait_named(self.trait), thirds(self.value)))


class CheckExhaustion(Command, frozen=True, tag="astrocross.exhaustion"):
    """Apply an exhaustion check's result, and roll its durations."""

    character: str
    # Epic Fail, Crit Fail, Fail, Cyan, Magenta, Yellow or Black.
    result: str
    # The faces. With None, the program rolls.
    dice: Sequence[int] | None = None

    def stage(self, draft: Draft) -> None:
        result = cast(Result, find(self.result.replace("-", " "), get_args(Result), "result"))
        faces, drawn = dice_for(draft.replaced(self), self.dice)
        draft.add(
            self,
            ExhaustionChecked(draft.character(self.character), result, dice=faces, drawn=drawn),
        )


# A command whose fields are its arguments is made by calling its class, under the manual's name.
add_character = AddCharacter
advance = Advance
exhaustion = CheckExhaustion
story = Story
