"""The sheet that a character joins with."""

from collections.abc import Collection, Mapping, Sequence

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from plotledger.data.games.plot import ABILITIES, RESOURCES, CharacterAdded, Origin, Stunt
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import BadFile, BadValue
from plotledger.ledger.games.plot.refusals import ResourcesInSuit
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.text.names import checked_name, checked_names, find, same
from plotledger.ledger.write.command import freeze_fields, given
from plotledger.ledger.write.keeping import merged, merged_names


class StuntSoFar(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A stunt that was under way, or mastered, before the ledger began."""

    # Its source.
    power: str
    attempts: int
    successes: int = 0
    # The source's own, unless the first attempt failed.
    rank: Rank | None = None
    # None leaves it to the successes, by this campaign's rules.
    mastered: bool | None = None
    # The character no longer has its source.
    power_lost: bool = False


class OpeningSheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A character as typed, or as read from TOML. In a correction, it adds to the old sheet."""

    name: str | UnsetType = UNSET
    player: str | UnsetType = UNSET
    # Plot in hand, and net worth so far. Both are 0 by default.
    balance: int | UnsetType = UNSET
    net_worth: int | UnsetType = UNSET
    # Those left out, and Resources, have the rules' default rank.
    abilities: Mapping[str, Rank] | UnsetType = UNSET
    resources: Rank | None = None
    powers: Mapping[str, Rank] | UnsetType = UNSET
    # The traits that are part of a Power Suit.
    suit: Sequence[str] | UnsetType = UNSET
    talents: Sequence[str] | UnsetType = UNSET
    contacts: Sequence[str] | UnsetType = UNSET
    # Each ally's Resources.
    allies: Mapping[str, Rank] | UnsetType = UNSET
    stunts: Mapping[str, StuntSoFar] | UnsetType = UNSET
    # Both are innate by default.
    attribute_origin: Origin | UnsetType = UNSET
    power_origin: Origin | UnsetType = UNSET
    # How many d100s the player rolled before this ledger, and their sum.
    prior_rolls: tuple[int, int] | UnsetType = UNSET
    # The player's other characters whose sheets have those rolls too, which then count once.
    shares_rolls_with: Sequence[str] = ()

    def __post_init__(self) -> None:
        freeze_fields(self)


# What a new character's sheet adds to.
BLANK = CharacterAdded(name="", player="", abilities={}, powers={}, allies={}, stunts={})


def _ranked(
    old: Mapping[str, int], typed: Mapping[str, Rank], what: str, rules: PlotRules
) -> dict[str, int]:
    numbers = (rank_number(rank, rules.ranks) for rank in typed.values())
    return merged(old, dict(zip(checked_names(typed, what), numbers, strict=True)), what)


def _stunt(name: str, so_far: StuntSoFar, powers: dict[str, int], rules: PlotRules) -> Stunt:
    lost = so_far.power_lost and not same(so_far.power, powers)
    source = checked_name(so_far.power) if lost else find(so_far.power, powers, "power")
    if not 0 <= so_far.successes <= so_far.attempts > 0:
        raise BadValue(f"{name} needs at least 1 attempt, and no more successes than attempts.")
    if so_far.rank is None and (lost or so_far.successes < so_far.attempts):
        raise BadValue(f"Give {name} the rank that its first attempt fixed.")
    rank = powers[source] if so_far.rank is None else rank_number(so_far.rank, rules.ranks)
    if (mastered := so_far.mastered) is None:
        mastered = so_far.successes >= rules.stunt.mastered_after
    return Stunt(source, rank, so_far.attempts, so_far.successes, mastered)


def _kept_stunt(stunt: Stunt, old: CharacterAdded, powers: dict[str, int]) -> Stunt:
    """A stunt that only ever succeeded at its source's rank follows a correction of that rank."""
    source = find(stunt.power, powers, "power", prefix=False)
    follows = stunt.successes == stunt.attempts and stunt.rank == old.powers.get(stunt.power)
    return replace(stunt, power=source, rank=powers[source] if follows else stunt.rank)


def checked_suit(trait: str) -> str:
    if trait == RESOURCES:
        raise ResourcesInSuit()
    return trait


def opening(
    sheet: OpeningSheet, old: CharacterAdded, rules: PlotRules, lost: Collection[str] = ()
) -> CharacterAdded:
    """The event for a sheet, with what it leaves out taken from `old`.

    `lost` has the sources that the old sheet's stunts were already without.
    """
    abilities = dict.fromkeys([*ABILITIES, RESOURCES], rules.ranks.default) | old.abilities
    typed = given(sheet.abilities, {})
    named = checked_names((find(name, abilities, "ability") for name in typed), "ability")
    typed = dict(zip(named, typed.values(), strict=True))
    if sheet.resources is not None:
        typed[RESOURCES] = sheet.resources
    abilities = _ranked(abilities, typed, "ability", rules)
    powers = _ranked(old.powers, given(sheet.powers, {}), "power", rules)
    allies = _ranked(old.allies, given(sheet.allies, {}), "ally", rules)
    contacts = merged_names(old.contacts, given(sheet.contacts, ()), "contact")
    retyped = {
        checked_name(name): _stunt(name, each, powers, rules)
        for name, each in given(sheet.stunts, {}).items()
    }
    earlier = {
        name: each if each.power in lost else _kept_stunt(each, old, powers)
        for name, each in old.stunts.items()
        if not same(name, retyped)
    }
    checked_names([*abilities, *powers, *earlier, *given(sheet.stunts, {})], "trait")
    checked_names([*contacts, *allies], "contact or ally")
    count, total = given(sheet.prior_rolls, old.prior_rolls)
    if not 0 <= count <= total <= 100 * count:
        raise BadValue(
            f"{count} rolls of a d100 cannot add up to {total}. Give their count and sum."
        )
    # A power that is dropped takes its mark with it.
    marked = [each for each in old.suit if same(each, abilities | powers)]
    suit = (
        checked_suit(find(trait, abilities | powers, "trait"))
        for trait in (*marked, *given(sheet.suit, ()))
    )
    return CharacterAdded(
        name=given(sheet.name, old.name),
        player=given(sheet.player, old.player),
        balance=given(sheet.balance, old.balance),
        net_worth=given(sheet.net_worth, old.net_worth),
        abilities=abilities,
        powers=powers,
        allies=allies,
        stunts=earlier | retyped,
        suit=tuple(dict.fromkeys(suit)),
        talents=merged_names(old.talents, given(sheet.talents, ()), "talent"),
        contacts=contacts,
        attribute_origin=given(sheet.attribute_origin, old.attribute_origin),
        power_origin=given(sheet.power_origin, old.power_origin),
        prior_rolls=(count, total),
    )


def read_sheet(file: str, typed: OpeningSheet) -> OpeningSheet:
    """A TOML sheet, with what was typed beside it added."""
    from plotledger.ledger.importers.sheet_files import sheet_fields

    try:
        fields = sheet_fields(file)
        for key, value in msgspec.to_builtins(typed).items():
            if isinstance(value, dict):
                value = fields.get(key, {}) | value
            elif key in ("suit", "talents", "contacts"):
                value = fields.get(key, []) + list(value)
            fields[key] = value
        return msgspec.convert(fields, OpeningSheet)
    except (msgspec.DecodeError, ValueError, TypeError, RecursionError) as error:
        raise BadFile(
            f"{file} is not a character sheet: {error}. See docs/plot.md for its form."
        ) from None
