"""Creation limits, and the price of every improvement."""

from collections.abc import Iterable
from typing import cast, get_args

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Line
from plotledger.data.fights import FoeAdded
from plotledger.data.games.plops import (
    CORE_DICE,
    HIGHEST,
    Category,
    CharacterAdded,
    Class,
    Developed,
    OptionalStatBought,
    PropBought,
    SkillBought,
    Trait,
)
from plotledger.data.rules.plops import PlopsRules
from plotledger.ledger.games.fights.rules import admit_foe
from plotledger.ledger.games.plops.refusals import (
    DuringEpisode,
    NoChange,
    NoCoreDice,
    OtherCategory,
    ShortenedName,
    StatsTooHigh,
    StatTooHigh,
    StatTooLow,
    TwoClasses,
)
from plotledger.ledger.refusals import OutOfRange
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.rules.deciders import join_at_price
from plotledger.ledger.text.names import check_new, same, starting_with
from plotledger.projections.games.plops import PlopsCampaign, Sheet


def checked_classes(*classes: Class) -> tuple[Class, ...]:
    if {"supernatural", "fantastic"} <= set(classes):
        raise TwoClasses()
    return tuple(sorted(set(classes), reverse=True))


def check_value(name: str, trait: Trait) -> None:
    lowest = {"core": 1, "stat": -HIGHEST}.get(trait.category, 0)
    if not lowest <= trait.value <= HIGHEST:
        raise OutOfRange(name, lowest, HIGHEST, trait.value)


def is_optional(category: Category, classes: Iterable[Class]) -> bool:
    """No standard stat is Supernatural or Fantastic."""
    return category == "stat" and not {"supernatural", "fantastic"}.isdisjoint(classes)


def _fee(classes: Iterable[Class], rules: PlopsRules) -> tuple[Line, ...]:
    """The price of an optional stat at 0."""
    surcharges = (Line(name.title(), _multiplier(name, rules)) for name in classes)
    return Line("Optional stat", rules.price.optional_stat), *surcharges


def create(
    campaign: PlopsCampaign, event: CharacterAdded, context: DecisionContext
) -> CharacterAdded:
    if CORE_DICE not in event.traits:
        raise NoCoreDice()
    for name, trait in event.traits.items():
        check_value(name, trait)
        checked_classes(*trait.classes)
    stats = {name: trait.value for name, trait in event.traits.items() if trait.category == "stat"}
    rules = campaign.rule_table
    most, lowest = rules.start.stat_total, rules.start.lowest_stat
    if not event.in_play:
        if sum(stats.values()) > most:
            raise StatsTooHigh(most, sum(stats.values()))
        for name, value in stats.items():
            if value < lowest:
                raise StatTooLow(name, value, lowest)
            # Format 1 had no such limit, and the characters that it let in stay.
            if value > rules.start.highest_stat and context.typed:
                raise StatTooHigh(name, value, rules.start.highest_stat)
            if value > event.traits[CORE_DICE].value:
                context.need_reason(f"{name} above Core Dice")
    fees = (
        replace(line, basis=name)
        for name, trait in event.traits.items()
        if is_optional(trait.category, trait.classes)
        for line in _fee(trait.classes, rules)
    )
    return join_at_price(campaign, event, context, fees)


def add_foe(campaign: PlopsCampaign, event: FoeAdded, context: DecisionContext) -> FoeAdded:
    ratings = admit_foe(campaign, event, context, (*get_args(Category), "skill"))
    if context.entry.secret and (CORE_DICE not in ratings or ratings[CORE_DICE].kind != "core"):
        raise NoCoreDice()
    for name, rating in ratings.items():
        if rating.kind != "skill" or rating.value < 0:
            check_value(name, Trait(cast(Category, rating.kind), rating.value))
    return event


def _between_episodes(
    campaign: PlopsCampaign, character: CharacterId, context: DecisionContext
) -> Sheet:
    name = context.active(campaign, character).name
    if episode := campaign.on_air.get(character):
        raise DuringEpisode(name, episode, context.entry.on)
    return campaign.sheets[character]


def _multiplier(kind: Category | Class, rules: PlopsRules) -> int:
    """Each category and class has the setting of its own name."""
    multiplier: int = getattr(rules.multiplier, kind)
    return multiplier


def step_price(trait: Trait, start: int, core: int, rules: PlopsRules) -> Line:
    multiplier = _multiplier(trait.category, rules)
    if trait.category != "core":
        multiplier += sum(_multiplier(name, rules) for name in trait.classes)
        multiplier += rules.multiplier.extraordinary * (start + 1 > core)
    times = abs(start) + (start >= 0 or rules.step.from_negative == "rule")
    return Line(
        "Steps", times * multiplier, basis=f"{start} to {start + 1}: {times} x {multiplier}"
    )


def _check_not_shortened(name: str, traits: Iterable[str]) -> None:
    if longer := starting_with(name, traits):
        raise ShortenedName(name, longer[0])


def develop(campaign: PlopsCampaign, event: Developed, context: DecisionContext) -> Developed:
    context.active(campaign, event.character)
    traits, rules = campaign.sheets[event.character].traits, campaign.rule_table
    name, core = same(event.name, traits) or event.name, traits[CORE_DICE].value
    if context.may_be_slip and name not in traits and event.to is None:
        _check_not_shortened(name, traits)
    context.check_no_slip(name, traits, prefix=False)
    old = traits.get(name, Trait(event.category, 0))
    if old.category != event.category:
        raise OtherCategory(name, old.category, event.category)
    value = old.value + 1 if event.to is None else event.to
    new = Trait(
        old.category, value, checked_classes(*old.classes, *event.classes), event.realm or old.realm
    )
    check_value(name, new)
    if value == old.value:
        raise NoChange(name, value)
    if new.category == "stat" and value > old.value:
        if event.character in campaign.on_air:
            context.need_reason("A stat that rises within an episode")
        if value > core:
            context.need_reason("A stat above Core Dice")
    else:
        _between_episodes(campaign, event.character, context)
    steps = tuple(step_price(new, start, core, rules) for start in range(old.value, value))
    lowering = Line(
        "Steps", (old.value - value) * rules.step.lowering, basis=f"{old.value} down to {value}"
    )
    fee = _fee(new.classes, rules) if event.optional and name not in traits else ()
    price = *fee, *(steps or (lowering,))
    return replace(event, name=name, trait=new, new=name not in traits, price=price)


def buy_optional_stat(
    campaign: PlopsCampaign, event: OptionalStatBought, context: DecisionContext
) -> OptionalStatBought:
    sheet, rules = _between_episodes(campaign, event.character, context), campaign.rule_table
    check_new(event.name, sheet.traits, campaign.name_of(event.character))
    context.check_no_slip(event.name, sheet.traits)
    classes = checked_classes(*event.classes)
    return replace(event, classes=classes, price=_fee(classes, rules))


def buy_skill(campaign: PlopsCampaign, event: SkillBought, context: DecisionContext) -> SkillBought:
    sheet, rules = _between_episodes(campaign, event.character, context), campaign.rule_table
    name = same(event.name, sheet.skills) or event.name
    context.check_no_slip(name, sheet.skills)
    unusual = event.unusual or name in sheet.unusual_skills
    in_focus = name in sheet.focus_skills if event.in_focus is None else event.in_focus
    count = (rules.skill.in_focus if in_focus else rules.skill.outside)[unusual]
    dice = context.throw(event.dice, event.drawn, count, 6)
    return replace(
        event,
        name=name,
        in_focus=in_focus,
        dice=dice,
        bonus=sum(dice) or rules.skill.flat,
        price=(Line("Skill", rules.price.skill),),
    )


def buy_prop(campaign: PlopsCampaign, event: PropBought, context: DecisionContext) -> PropBought:
    owner = context.active(campaign, event.character).name
    check_new(event.name, campaign.sheets[event.character].props, owner)
    context.check_no_slip(event.name, campaign.sheets[event.character].props)
    prices = campaign.rule_table.price
    price = prices.designed_prop if event.player_designed else prices.prop
    return replace(event, price=(Line("Prop", price),))
