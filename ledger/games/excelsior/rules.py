"""Attributes, pools, damage and initiative."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled, Joined, TraitChanged
from plotledger.data.games.excelsior import LAYOUTS, CharacterAdded, Healed, PoolRolled, Wounded
from plotledger.ledger.deciders import join
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.games.initiative import decide_initiative
from plotledger.ledger.games.ranks import column_of
from plotledger.ledger.games.universal_table import COLOURS, COLUMNS, shifted
from plotledger.ledger.names import same, starting_with
from plotledger.projections.campaign import Rules
from plotledger.projections.games.excelsior import ExcelsiorCampaign, Sheet

HEALTH = {"named": LAYOUTS["named"][:4], "grid": LAYOUTS["grid"][2::3]}
RESISTS_DAMAGE = {"named": "Conditioning", "grid": "Physical Resistance"}
ACCURACY = LAYOUTS["grid"][1::3]


def _sum(sheet: Sheet, attributes: Iterable[str]) -> int | None:
    ratings = [sheet.traits.get(attribute) for attribute in attributes]
    return None if None in ratings else sum(filter(None, ratings))


def health(sheet: Sheet) -> int | None:
    """None until the sheet has every attribute that it needs."""
    return _sum(sheet, HEALTH[sheet.layout])


def base_initiative(sheet: Sheet) -> int | None:
    return _sum(sheet, ACCURACY) if sheet.layout == "grid" else None


def scale(rating: int, rules: Rules) -> str:
    return ("human", "super", "cosmic")[bisect_right(rules["attributes.scales"], rating - 1)]


def damage(rating: int, resistance: int, armour: int) -> int:
    return max(0, rating - max(0, resistance + armour - rating))


def _check_rating(name: str, rating: int, rules: Rules) -> None:
    low, high = rules["attributes.range"]
    if not low <= rating <= high:
        raise Refusal(f"Ratings run from {low} to {high}, and {name} is {rating}. Check it.")


def create(campaign: ExcelsiorCampaign, event: CharacterAdded, moment: Moment) -> Joined:
    for name, rating in event.traits.items():
        _check_rating(name, rating, campaign.rules)
    return join(campaign, event, moment)


def change(campaign: ExcelsiorCampaign, event: TraitChanged, moment: Moment) -> TraitChanged:
    moment.member(campaign, event.character)
    moment.need_reason("A change of rating")
    sheet = campaign.sheets[event.character]
    known = [*sheet.traits, *LAYOUTS[sheet.layout]]
    name = same(event.trait, known) or event.trait
    moment.check_no_slip(name, known)
    _check_rating(name, event.value, campaign.rules)
    return replace(event, trait=name, new=name not in sheet.traits)


def _rated(sheet: Sheet, name: str, moment: Moment) -> str:
    if not starting_with(name, sheet.traits) and (unset := same(name, LAYOUTS[sheet.layout])):
        raise Refusal(f"The sheet has no rating for {unset}. Give it one with `story`.")
    return moment.find(name, sheet.traits, "trait")


def _null_die(event: PoolRolled, moment: Moment) -> tuple[int, ...]:
    if event.drawn and moment.typed and not event.null:
        null = [moment.dice(6)]
        while null[-1] == 6:
            null.append(moment.dice(6))
        return tuple(null)
    if not event.null or set(event.null[:-1]) - {6} or not 1 <= event.null[-1] < 6:
        raise Refusal(
            "The Null Die rolls again while it shows 6, and only then. "
            "Give all its faces, such as --null 3 or --null 6,6,2."
        )
    return event.null


def _effect(rank: int, shift: int, rules: Rules) -> int:
    """A rank that moves to another column takes that column's standard number."""
    column = shifted(own := column_of(rank, rules), shift)
    return rank if column == own else int(rules["ranks.standard"][column])


def roll(campaign: ExcelsiorCampaign, event: PoolRolled, moment: Moment) -> PoolRolled:
    moment.active(campaign, event.character)
    sheet, rules = campaign.sheets[event.character], campaign.rules
    trait = _rated(sheet, event.trait, moment)
    rating, against = sheet.traits[trait], event.against
    if event.armour and against is None:
        raise Refusal("Armour counts in an opposed roll. Add --against.")
    count = rating if against is None else max(0, rules["roll.opposed_dice"] + rating - against)
    dice = moment.throw(event.dice, event.drawn, count, 6)
    null = _null_die(event, moment)
    levels = (dice + null).count(6)
    shift = max(0, levels - rules["roll.colours"][-1])
    colour = COLOURS[bisect_right(rules["roll.colours"], levels)]
    hit = colour != "White"
    effect = _effect(event.rank, shift, rules) if hit and event.rank is not None else None
    return replace(
        event,
        trait=trait,
        dice=dice,
        null=null,
        levels=levels,
        fumble=not levels and null == (1,),
        colour=colour,
        shift=shift,
        effect=effect,
        column="" if effect is None else COLUMNS[column_of(effect, rules)],
        damage=damage(rating, against, event.armour) if hit and against is not None else None,
    )


def hurt(campaign: ExcelsiorCampaign, event: Wounded, moment: Moment) -> Wounded:
    moment.active(campaign, event.character)
    sheet = campaign.sheets[event.character]
    resist = _rated(sheet, event.resist or RESISTS_DAMAGE[sheet.layout], moment)
    return replace(
        event, resist=resist, damage=damage(event.rating, sheet.traits[resist], event.armour)
    )


def heal(campaign: ExcelsiorCampaign, event: Healed, moment: Moment) -> Healed:
    moment.member(campaign, event.character)
    return event


def initiative(
    campaign: ExcelsiorCampaign, event: InitiativeRolled, moment: Moment
) -> InitiativeRolled:
    def total(character: CharacterId, die: int) -> int:
        if (base := base_initiative(campaign.sheets[character])) is None:
            raise Refusal(
                "Initiative adds up the grid layout's three Accuracy attributes, which "
                f"{campaign.name_of(character)} lacks. Settle the order at the table."
            )
        return base + die

    return decide_initiative(campaign, event, moment, total)
