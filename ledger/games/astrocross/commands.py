"""The commands of Astro Cross. Each function returns a `Command` for `Ledger.write`."""

from collections.abc import Mapping, Sequence
from typing import cast, get_args

from plotledger.data.events import TraitChanged
from plotledger.data.games import astrocross
from plotledger.ledger.command import command
from plotledger.ledger.commands import admit, dice_for
from plotledger.ledger.draft import Draft
from plotledger.ledger.games.astrocross.rules import thirds, trait_named
from plotledger.ledger.names import checked_names, find

Value = int | str


@command
def add_character(
    draft: Draft,
    name: str,
    player: str,
    *,
    balance: int = 0,
    traits: Mapping[str, Value] | None = None,
) -> None:
    codes = checked_names(map(trait_named, traits or {}), "trait")
    values = dict(zip(codes, map(thirds, (traits or {}).values()), strict=True))
    event = astrocross.CharacterAdded(
        name=name, player=player, balance=balance, net_worth=balance, traits=values
    )
    admit(draft, event)


@command
def advance(draft: Draft, character: str, trait: str, to: Value | None = None) -> None:
    target = None if to is None else thirds(to)
    draft.add(astrocross.Advanced(draft.character(character), trait_named(trait), target))


@command
def story(draft: Draft, character: str, trait: str, value: Value) -> None:
    draft.add(TraitChanged(draft.character(character), trait_named(trait), thirds(value)))


@command
def exhaustion(
    draft: Draft, character: str, result: str, dice: Sequence[int] | None = None
) -> None:
    named = cast(
        astrocross.Result, find(result.replace("-", " "), get_args(astrocross.Result), "result")
    )
    faces, drawn = dice_for(draft, dice)
    draft.add(
        astrocross.ExhaustionChecked(draft.character(character), named, dice=faces, drawn=drawn)
    )
