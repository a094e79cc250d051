"""The commands of Excelsior Endeavor. Each function returns a `Command` for `Ledger.write`."""

from collections.abc import Mapping, Sequence

from plotledger.data.events import TraitChanged
from plotledger.data.games import excelsior
from plotledger.ledger.command import command
from plotledger.ledger.commands import admit, dice_for
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.names import checked_name, checked_names, find, same


@command
def add_character(
    draft: Draft,
    name: str,
    player: str,
    *,
    balance: int = 0,
    attributes: Mapping[str, int] | None = None,
    powers: Mapping[str, int] | None = None,
) -> None:
    layout, attributes, powers = draft.rules()["attributes.layout"], attributes or {}, powers or {}
    for other, names in excelsior.LAYOUTS.items():
        if other != layout and (stray := [each for each in attributes if same(each, names)]):
            raise Refusal(
                f"{stray[0]} is of the {other} layout, and this campaign has the {layout} layout. "
                f"To switch, run `rules set attributes.layout {other} --from MONTH`."
            )
    known = [find(each, excelsior.LAYOUTS[layout], "attribute") for each in attributes]
    ratings = [*attributes.values(), *powers.values()]
    traits = dict(zip(checked_names([*known, *powers], "trait"), ratings, strict=True))
    event = excelsior.CharacterAdded(
        name=name, player=player, balance=balance, net_worth=balance, layout=layout, traits=traits
    )
    admit(draft, event)


def _not_negative(*amounts: int | None) -> None:
    if (lowest := min(amount or 0 for amount in amounts)) < 0:
        raise Refusal(f"Ratings, armour and healing are 0 or more, not {lowest}. Check the number.")


@command
def roll(
    draft: Draft,
    character: str,
    trait: str,
    *,
    dice: Sequence[int] | None = None,
    null: Sequence[int] | None = None,
    against: int | None = None,
    armour: int = 0,
    rank: Rank | None = None,
) -> None:
    _not_negative(against, armour)
    faces, drawn = dice_for(draft, dice)
    drawn = drawn and null is None
    if null is None and (old := draft.replaced()):
        null = getattr(old.event, "null", None)
    number = None if rank is None else rank_number(rank, draft.rules())
    who = draft.character(character)
    draft.add(
        excelsior.PoolRolled(
            who, trait, tuple(null or ()), against, armour, number, dice=faces, drawn=drawn
        )
    )


@command
def damage(draft: Draft, character: str, rating: int, *, resist: str = "", armour: int = 0) -> None:
    _not_negative(rating, armour)
    draft.add(excelsior.Wounded(draft.character(character), rating, resist, armour))


@command
def heal(draft: Draft, character: str, amount: int | None = None) -> None:
    _not_negative(amount)
    draft.add(excelsior.Healed(draft.character(character), amount))


@command
def story(draft: Draft, character: str, trait: str, rating: int) -> None:
    draft.add(TraitChanged(draft.character(character), checked_name(trait), rating))
