"""Pools, attacks and wounds.

Where a foe's ratings are withheld, whatever follows from them stands as it was issued.
"""

from bisect import bisect_right

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Line
from plotledger.data.games.excelsior import (
    ARMOUR,
    LAYOUTS,
    Attacked,
    Healed,
    Pool,
    PoolRolled,
    Wounded,
)
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.games.excelsior.refusals import (
    ArmourUnopposed,
    AttacksSelf,
    BadNullDie,
    DoesNoDamage,
    FoeUnrated,
    Unrated,
    WhichTraitHits,
    WrongDiceForFoe,
)
from plotledger.ledger.games.fights.rules import check_can_pay, name_in_fight
from plotledger.ledger.games.ranks import column_of
from plotledger.ledger.games.universal_table import COLOURS, COLUMNS, shifted
from plotledger.ledger.refusals import WrongDiceCount
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import folded, same
from plotledger.projections.games.excelsior import ExcelsiorCampaign, Sheet

RESISTS_DAMAGE = {"named": "Conditioning", "grid": "Physical Resistance"}
DAMAGING_ATTRIBUTES = ("Strength", *LAYOUTS["grid"][::3])
FOLDED_ARMOUR = frozenset(map(folded, ARMOUR))


def damage(rating: int, resistance: int, armour: int) -> int:
    return max(0, rating - max(0, resistance + armour - rating))


def is_armour(trait: str) -> bool:
    return folded(trait) in FOLDED_ARMOUR


def armour_of(sheet: Sheet) -> int:
    return sum(rating for name, rating in sheet.traits.items() if is_armour(name))


def can_hurt(trait: str, sheet: Sheet) -> bool:
    return trait in DAMAGING_ATTRIBUTES or not (trait in LAYOUTS[sheet.layout] or is_armour(trait))


def _name_and_rating(
    campaign: ExcelsiorCampaign, who: CharacterId, name: str, context: DecisionContext
) -> tuple[str, int | None]:
    """A trait's name as its sheet spells it, and its rating, or None if that is hidden."""
    sheet = campaign.sheets[who]
    if campaign.is_hidden(who):
        return name, None
    if (attribute := same(name, LAYOUTS[sheet.layout])) and not same(name, sheet.traits):
        facts = campaign.name_of(who), attribute
        raise FoeUnrated(*facts, who) if who in campaign.foes else Unrated(*facts)
    name = context.find(name, sheet.traits, "trait")
    return name, sheet.traits[name]


def _damage_source(
    campaign: ExcelsiorCampaign, event: Pool, context: DecisionContext
) -> tuple[str, int | None]:
    name, rating = _name_and_rating(campaign, event.character, event.power, context)
    if not can_hurt(name, campaign.sheets[event.character]):
        raise DoesNoDamage(name)
    return name, rating


def _null_die(event: Pool, context: DecisionContext) -> tuple[int, ...]:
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


def _thrown[P: Pool](
    campaign: ExcelsiorCampaign, event: P, context: DecisionContext, count: int | None
) -> P:
    """The event with its dice and their result.

    `count` is the size of the pool before any extra dice, or None if the ratings are hidden.
    """
    check_can_pay(campaign, event.character, event.spend)
    dice, old_pool = context.throw_pool(event, None if count is None else count + event.extra)
    null = _null_die(event, context)
    levels = (dice + null).count(6)
    colour, shift = colour_of(levels, campaign.rule_table)
    return replace(
        event,
        dice=dice,
        null=null,
        old_pool=old_pool,
        levels=levels,
        fumble=not levels and null == (1,),
        colour=colour,
        shift=shift,
        price=(Line("Roll", event.spend),) if event.spend else (),
    )


def _opposed_pool(rating: int | None, against: int | None, rules: ExcelsiorRules) -> int | None:
    return None if rating is None or against is None else rules.roll.opposed_dice + rating - against


def _with_damage[P: Pool](
    event: P, rating: int | None, resistance: int | None, armour: int, rules: ExcelsiorRules
) -> P:
    if event.colour == "White":
        return replace(event, damage=0, basis="")
    if rating is None or resistance is None:
        return replace(event, damage=event.damage or 0)
    added = event.shift * rules.damage.above_red
    basis = f"{event.power} {rating}{f' + {added} above Red' * bool(added)}"
    basis += f", against resistance {resistance}{f' + armour {armour}' * bool(armour)}"
    return replace(event, damage=damage(rating + added, resistance, armour), basis=basis)


def _effect(rank: int, shift: int, rules: ExcelsiorRules) -> int:
    """A rank that moves to another column takes that column's standard number."""
    column = shifted(own := column_of(rank, rules.ranks), shift)
    return rank if column == own else rules.ranks.standard[column]


def roll(campaign: ExcelsiorCampaign, event: PoolRolled, context: DecisionContext) -> PoolRolled:
    name_in_fight(campaign, event.character, context)
    rules, against = campaign.rule_table, event.against
    trait, rating = _name_and_rating(campaign, event.character, event.trait, context)
    if event.armour and against is None:
        raise ArmourUnopposed()
    count = rating if against is None else _opposed_pool(rating, against, rules)
    event = _thrown(campaign, event, context, count)
    if event.power:
        power, strength = _damage_source(campaign, event, context)
        event = _with_damage(
            replace(event, power=power), strength, against or 0, event.armour, rules
        )
    hit = event.colour != "White"
    effect = _effect(event.rank, event.shift, rules) if hit and event.rank is not None else None
    return replace(
        event,
        trait=trait,
        effect=effect,
        column="" if effect is None else COLUMNS[column_of(effect, rules.ranks)],
        basis="" if event.character in campaign.foes else event.basis,
    )


def _realm(*traits: str) -> str:
    """The realm of the first of these traits that is in the grid, or an empty string."""
    return next((each.split()[0] for each in traits if each in LAYOUTS["grid"]), "")


def _usual_defences(target: Sheet, trait: str, power: str) -> tuple[str, str]:
    """The traits that defend and resist, unless the GM names others."""
    if target.layout != "grid":
        return "", RESISTS_DAMAGE[target.layout]
    hits, hurts = _realm(trait, power) or "Physical", _realm(power, trait) or "Physical"
    return f"{hits} Accuracy", f"{hurts} Resistance"


def _is_down(campaign: ExcelsiorCampaign, who: CharacterId, wounds: int, issued: bool) -> bool:
    return issued if campaign.is_hidden(who) else campaign.sheets[who].is_down_at(wounds)


def attack(campaign: ExcelsiorCampaign, event: Attacked, context: DecisionContext) -> Attacked:
    who, target, rules = event.character, event.target, campaign.rule_table
    name, _ = (name_in_fight(campaign, each, context) for each in (who, target))
    if who == target:
        raise AttacksSelf(name)
    power, strength = _damage_source(campaign, event, context)
    if not (event.trait or _realm(power)):
        raise WhichTraitHits(power)
    trait, rating = _name_and_rating(
        campaign, who, event.trait or f"{_realm(power)} Accuracy", context
    )
    sheet = campaign.sheets[target]
    usual_defence, usual_resist = _usual_defences(sheet, trait, power)
    if defence := event.defence or usual_defence:
        defence, against = _name_and_rating(campaign, target, defence, context)
        rating = _opposed_pool(rating, against, rules)
    resist, resistance = _name_and_rating(campaign, target, event.resist or usual_resist, context)
    try:
        event = _thrown(campaign, replace(event, trait=trait, power=power), context, rating)
    except WrongDiceCount as wrong:
        raise (
            WrongDiceForFoe(*wrong.args) if defence and target in campaign.foes else wrong
        ) from None
    armour = armour_of(sheet) if event.armour is None else event.armour
    event = _with_damage(event, strength, resistance, armour, rules)
    return replace(
        event,
        defence=event.defence and defence,
        resist=event.resist and resist,
        defended_by=defence,
        resisted_by=resist,
        basis="" if who in campaign.foes or target in campaign.foes else event.basis,
        down=_is_down(campaign, target, sheet.wounds + (event.damage or 0), event.down),
    )


def hurt(campaign: ExcelsiorCampaign, event: Wounded, context: DecisionContext) -> Wounded:
    name_in_fight(campaign, who := event.character, context)
    sheet = campaign.sheets[who]
    resist, resistance = _name_and_rating(
        campaign, who, event.resist or RESISTS_DAMAGE[sheet.layout], context
    )
    armour = armour_of(sheet) if event.armour is None else event.armour
    dealt = (
        min(event.damage, event.rating)
        if resistance is None
        else damage(event.rating, resistance, armour)
    )
    down = who in campaign.foes and _is_down(campaign, who, sheet.wounds + dealt, event.down)
    return replace(event, resist=resist, damage=dealt, down=down)


def heal(campaign: ExcelsiorCampaign, event: Healed, context: DecisionContext) -> Healed:
    if (who := event.character) in campaign.characters:
        return replace(event, down=False)
    name_in_fight(campaign, who, context)
    left = campaign.sheets[who].healed(event.amount)
    return replace(event, down=_is_down(campaign, who, left, event.down))
