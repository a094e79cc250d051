"""Opening sheets, and the changes that the story makes to a sheet for free."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.games.plot import (
    ABILITIES,
    RESOURCES,
    CharacterAdded,
    Hindered,
    Origin,
    StoryChanged,
    Stunt,
)
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.games.plot.purchases import kind_of_trait
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.names import check_new, checked_name, checked_names, find, same
from plotledger.projections.campaign import Rules
from plotledger.projections.games.plot.state import PlotCampaign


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


def _check_suit(trait: str) -> str:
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
    suit = (_check_suit(find(trait, abilities | powers, "trait")) for trait in sheet.suit)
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


def hinder(campaign: PlotCampaign, event: Hindered, moment: Moment) -> Hindered:
    moment.member(campaign, event.character)
    sheet = campaign.sheets[event.character]
    powers = [trait for trait in sheet.traits if kind_of_trait(trait) == "power"]
    power = moment.find(event.power, powers, "power")
    if moment.typed and not event.columns and not sheet.hindrances.get(power):
        raise Refusal(f"{power} has no hindrance of its own to lift. See `plotledger sheet`.")
    return replace(event, power=power)


def change(campaign: PlotCampaign, event: StoryChanged, moment: Moment) -> StoryChanged:
    owner, sheet = moment.member(campaign, event.character).name, campaign.sheets[event.character]
    moment.need_reason("A change that the story made")
    lists: dict[str, Collection[str]] = {
        "talent": sheet.talents,
        "contact": sheet.contacts,
        "ally": sheet.allies,
    }
    owned = lists.get(event.what, sheet.traits)
    ranked = event.what not in ("talent", "contact") and not event.lost
    if (event.rank is not None and not ranked) or (
        event.suit is not None and (event.what in lists or event.lost)
    ):
        raise Refusal("That change takes no rank or suit mark. Leave them out.")
    if event.lost or event.what == "trait":
        name = moment.find(event.name, owned, event.what)
        if event.lost and event.what not in lists and kind_of_trait(name) != "power":
            raise Refusal(f"{name} cannot be lost. Set its rank to 0 instead.")
    elif ranked:
        name = same(event.name, [*owned, *sheet.contacts * (event.what == "ally")]) or event.name
    else:
        check_new(
            name := event.name, [*owned, *(sheet.allies if event.what == "contact" else ())], owner
        )
    if ranked and event.rank is None and (event.suit is None or name not in owned):
        raise Refusal(f"Give {name} a rank, or add --lost.")
    if event.suit:
        _check_suit(name)
    return replace(event, name=name)
