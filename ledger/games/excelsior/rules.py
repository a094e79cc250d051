"""Attributes, pools, damage and initiative."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled, TraitChanged
from plotledger.data.games.excelsior import LAYOUTS, CharacterAdded, Healed, PoolRolled, Wounded
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.games.excelsior.refusals import (
    ArmourUnopposed,
    BadNullDie,
    NoInitiative,
    RatingOutOfRange,
    Unrated,
)
from plotledger.ledger.games.initiative import decide_initiative
from plotledger.ledger.games.ranks import column_of
from plotledger.ledger.games.universal_table import COLOURS, COLUMNS, shifted
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.rules.deciders import join
from plotledger.ledger.text.names import same, starting_with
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


def scale(rating: int, rules: ExcelsiorRules) -> str:
    return ("human", "super", "cosmic")[bisect_right(rules.attributes.scales, rating - 1)]


def damage(rating: int, resistance: int, armour: int) -> int:
    return max(0, rating - max(0, resistance + armour - rating))


def _check_rating(name: str, rating: int, rules: ExcelsiorRules) -> None:
    low, high = rules.attributes.range
    if not low <= rating <= high:
        raise RatingOutOfRange(name, rating, low, high)


def create(
    campaign: ExcelsiorCampaign, event: CharacterAdded, context: DecisionContext
) -> CharacterAdded:
    for name, rating in event.traits.items():
        _check_rating(name, rating, campaign.rule_table)
    return join(campaign, event, context)


def change(
    campaign: ExcelsiorCampaign, event: TraitChanged, context: DecisionContext
) -> TraitChanged:
    context.member(campaign, event.character)
    context.need_reason("A change of rating")
    sheet = campaign.sheets[event.character]
    known = [*sheet.traits, *LAYOUTS[sheet.layout]]
    name = same(event.trait, known) or event.trait
    context.check_no_slip(name, known)
    _check_rating(name, event.value, campaign.rule_table)
    return replace(event, trait=name, new=name not in sheet.traits)


def _rated(sheet: Sheet, name: str, context: DecisionContext) -> str:
    if not starting_with(name, sheet.traits) and (unset := same(name, LAYOUTS[sheet.layout])):
        raise Unrated(unset)
    return context.find(name, sheet.traits, "trait")


def _null_die(event: PoolRolled, context: DecisionContext) -> tuple[int, ...]:
    if event.drawn and context.typed and not event.null:
        null = [context.dice(6)]
        while null[-1] == 6:
            null.append(context.dice(6))
        return tuple(null)
    if not event.null or set(event.null[:-1]) - {6} or not 1 <= event.null[-1] < 6:
        raise BadNullDie()
    return event.null


def colour_of(levels: int, rules: ExcelsiorRules) -> tuple[str, int]:
    """A roll's colour, and its levels above Red, each of which shifts the effect a column."""
    thresholds = rules.roll.colours
    return COLOURS[bisect_right(thresholds, levels)], max(0, levels - thresholds[-1])


def _effect(rank: int, shift: int, rules: ExcelsiorRules) -> int:
    """A rank that moves to another column takes that column's standard number."""
    column = shifted(own := column_of(rank, rules.ranks), shift)
    return rank if column == own else rules.ranks.standard[column]


def roll(campaign: ExcelsiorCampaign, event: PoolRolled, context: DecisionContext) -> PoolRolled:
    context.active(campaign, event.character)
    sheet, rules = campaign.sheets[event.character], campaign.rule_table
    trait = _rated(sheet, event.trait, context)
    rating, against = sheet.traits[trait], event.against
    if event.armour and against is None:
        raise ArmourUnopposed()
    count = rating if against is None else max(0, rules.roll.opposed_dice + rating - against)
    dice = context.throw(event.dice, event.drawn, count, 6)
    null = _null_die(event, context)
    levels = (dice + null).count(6)
    colour, shift = colour_of(levels, rules)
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
        column="" if effect is None else COLUMNS[column_of(effect, rules.ranks)],
        damage=damage(rating, against, event.armour) if hit and against is not None else None,
    )


def hurt(campaign: ExcelsiorCampaign, event: Wounded, context: DecisionContext) -> Wounded:
    context.active(campaign, event.character)
    sheet = campaign.sheets[event.character]
    resist = _rated(sheet, event.resist or RESISTS_DAMAGE[sheet.layout], context)
    return replace(
        event, resist=resist, damage=damage(event.rating, sheet.traits[resist], event.armour)
    )


def heal(campaign: ExcelsiorCampaign, event: Healed, context: DecisionContext) -> Healed:
    context.member(campaign, event.character)
    return event


def initiative(
    campaign: ExcelsiorCampaign, event: InitiativeRolled, context: DecisionContext
) -> InitiativeRolled:
    def total(character: CharacterId, die: int) -> int:
        if (base := base_initiative(campaign.sheets[character])) is None:
            raise NoInitiative(campaign.name_of(character))
        return base + die

    return decide_initiative(campaign, event, context, campaign.rule_table.initiative.die, total)
