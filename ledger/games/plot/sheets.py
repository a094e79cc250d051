"""The sheet that a character joins with."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from plotledger.data.games.plot import (
    ABILITIES,
    RESOURCES,
    CharacterAdded,
    Origin,
    Stunt,
)
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.names import checked_name, checked_names, find
from plotledger.projections.campaign import Rules


class StuntSoFar(Struct, frozen=True, forbid_unknown_fields=True):
    power: str
    attempts: int
    successes: int = 0
    # The source's own, unless the first attempt failed.
    rank: Rank | None = None


class OpeningSheet(Struct, frozen=True, forbid_unknown_fields=True):
    """A character as typed, or as read from a TOML sheet."""

    name: str
    player: str
    balance: int = 0
    net_worth: int = 0
    abilities: Mapping[str, Rank] = {}
    resources: Rank | None = None
    powers: Mapping[str, Rank] = {}
    suit: Sequence[str] = ()
    talents: Sequence[str] = ()
    contacts: Sequence[str] = ()
    allies: Mapping[str, Rank] = {}
    stunts: Mapping[str, StuntSoFar] = {}
    attribute_origin: Origin = "innate"
    power_origin: Origin = "innate"
    prior_rolls: tuple[int, int] = (0, 0)


def _ranked(ranks: Mapping[str, Rank], what: str, rules: Rules) -> dict[str, int]:
    numbers = (rank_number(rank, rules) for rank in ranks.values())
    return dict(zip(checked_names(ranks, what), numbers, strict=True))


def _stunt(name: str, so_far: StuntSoFar, powers: dict[str, int], rules: Rules) -> Stunt:
    source = find(so_far.power, powers, "power")
    if not 0 <= so_far.successes <= so_far.attempts > 0:
        raise Refusal(f"{name} needs at least 1 attempt, and no more successes than attempts.")
    if so_far.rank is None and so_far.successes < so_far.attempts:
        raise Refusal(f"Give {name} the rank that its first attempt fixed.")
    rank = powers[source] if so_far.rank is None else rank_number(so_far.rank, rules)
    mastered = so_far.successes >= rules["stunt.mastered_after"]
    return Stunt(source, rank, so_far.attempts, so_far.successes, mastered)


def checked_suit(trait: str) -> str:
    if trait == RESOURCES:
        raise Refusal("Resources cannot be part of a Power Suit. Mark an ability or a power.")
    return trait


def opening(sheet: OpeningSheet, rules: Rules) -> CharacterAdded:
    abilities = dict.fromkeys([*ABILITIES, RESOURCES], int(rules["ranks.default"]))
    named = checked_names((find(name, abilities, "ability") for name in sheet.abilities), "ability")
    given = dict(zip(named, sheet.abilities.values(), strict=True))
    if sheet.resources is not None:
        given[RESOURCES] = sheet.resources
    abilities |= _ranked(given, "ability", rules)
    powers = _ranked(sheet.powers, "power", rules)
    checked_names([*abilities, *powers, *sheet.stunts], "trait")
    checked_names([*sheet.contacts, *sheet.allies], "contact or ally")
    count, total = sheet.prior_rolls
    if not 0 <= count <= total <= 100 * count:
        raise Refusal(f"{count} rolls of a d100 cannot add up to {total}. Give COUNT:SUM.")
    suit = (checked_suit(find(trait, abilities | powers, "trait")) for trait in sheet.suit)
    return CharacterAdded(
        name=sheet.name,
        player=sheet.player,
        balance=sheet.balance,
        net_worth=sheet.net_worth,
        abilities=abilities,
        powers=powers,
        allies=_ranked(sheet.allies, "ally", rules),
        stunts={
            checked_name(name): _stunt(name, each, powers, rules)
            for name, each in sheet.stunts.items()
        },
        suit=tuple(dict.fromkeys(suit)),
        talents=checked_names(sheet.talents, "talent"),
        contacts=checked_names(sheet.contacts, "contact"),
        attribute_origin=sheet.attribute_origin,
        power_origin=sheet.power_origin,
        prior_rolls=(count, total),
    )
