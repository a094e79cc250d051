"""Creation limits, and the price of every improvement."""

from collections.abc import Iterable

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Joined, Line, TraitChanged
from plotledger.data.games.plops import (
    CORE_DICE,
    HIGHEST,
    CharacterAdded,
    Class,
    Developed,
    OptionalStatBought,
    PropBought,
    SkillBought,
    Trait,
)
from plotledger.ledger.deciders import join
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.games.plops.episodes import END_FIRST
from plotledger.ledger.names import check_new, same, starting_with
from plotledger.projections.campaign import Rules
from plotledger.projections.games.plops import UNLISTED_STAT, PlopsCampaign, Sheet


def _classes(*classes: Class) -> tuple[Class, ...]:
    if {"supernatural", "fantastic"} <= set(classes):
        raise Refusal("A trait is Supernatural or Fantastic, not both. Choose one.")
    return tuple(sorted(set(classes), reverse=True))


def _check_value(name: str, trait: Trait) -> None:
    lowest = {"core": 1, "stat": -HIGHEST}.get(trait.category, 0)
    if not lowest <= trait.value <= HIGHEST:
        raise Refusal(
            f"{name} runs from {lowest} to {HIGHEST}, not {trait.value}. Check the value."
        )


def create(campaign: PlopsCampaign, event: CharacterAdded, moment: Moment) -> Joined:
    for name, trait in event.traits.items():
        _check_value(name, trait)
        _classes(*trait.classes)
    stats = {name: trait.value for name, trait in event.traits.items() if trait.category == "stat"}
    most, lowest = campaign.rules["start.stat_total"], campaign.rules["start.lowest_stat"]
    if not event.in_play:
        exempt = "For a character already in play, give --balance."
        if sum(stats.values()) > most:
            raise Refusal(
                f"New stats add up to at most {most:+}, not {sum(stats.values()):+}. {exempt}"
            )
        for name, value in stats.items():
            if value < lowest:
                raise Refusal(f"No stat starts below {lowest}, and {name} is {value}. {exempt}")
            if value > event.traits[CORE_DICE].value:
                moment.need_reason(f"{name} above Core Dice")
    return join(campaign, event, moment)


def _between_episodes(campaign: PlopsCampaign, character: CharacterId, moment: Moment) -> Sheet:
    name = moment.active(campaign, character).name
    if episode := campaign.on_air.get(character):
        raise Refusal(
            f"{name} is in episode {episode} on {moment.entry.on}, and development comes between "
            f"episodes. {END_FIRST}"
        )
    return campaign.sheets[character]


def step_price(trait: Trait, start: int, core: int, rules: Rules) -> Line:
    multiplier = rules[f"multiplier.{trait.category}"]
    if trait.category != "core":
        multiplier += sum(rules[f"multiplier.{name}"] for name in trait.classes)
        multiplier += rules["multiplier.extraordinary"] * (start + 1 > core)
    times = abs(start) + (start >= 0 or rules["step.from_negative"] == "rule")
    return Line(
        "Steps", times * multiplier, basis=f"{start} to {start + 1}: {times} x {multiplier}"
    )


def _check_not_shortened(name: str, traits: Iterable[str]) -> None:
    if longer := starting_with(name, traits):
        raise Refusal(
            f"{name} would be new on the sheet. Did you mean {longer[0]}? "
            "Type its whole name, or add --to 1 for a new trait."
        )


def develop(campaign: PlopsCampaign, event: Developed, moment: Moment) -> Developed:
    moment.active(campaign, event.character)
    traits, rules = campaign.sheets[event.character].traits, campaign.rules
    name, core = same(event.name, traits) or event.name, traits[CORE_DICE].value
    if moment.may_be_slip and name not in traits and event.to is None:
        _check_not_shortened(name, traits)
    moment.check_no_slip(name, traits, prefix=False)
    old = traits.get(name, Trait(event.category, 0))
    if old.category != event.category:
        raise Refusal(f"{name} is a {old.category}, not a {event.category}. Use another name.")
    value = old.value + 1 if event.to is None else event.to
    new = Trait(
        old.category, value, _classes(*old.classes, *event.classes), event.realm or old.realm
    )
    _check_value(name, new)
    if value == old.value:
        raise Refusal(f"{name} is already {value}. Give another --to.")
    if new.category == "stat" and value > old.value:
        if event.character in campaign.on_air:
            moment.need_reason("A stat that rises within an episode")
        if value > core:
            moment.need_reason("A stat above Core Dice")
    else:
        _between_episodes(campaign, event.character, moment)
    steps = tuple(step_price(new, start, core, rules) for start in range(old.value, value))
    lowering = Line(
        "Steps", (old.value - value) * rules["step.lowering"], basis=f"{old.value} down to {value}"
    )
    return replace(event, name=name, trait=new, new=name not in traits, price=steps or (lowering,))


def buy_optional_stat(
    campaign: PlopsCampaign, event: OptionalStatBought, moment: Moment
) -> OptionalStatBought:
    sheet, rules = _between_episodes(campaign, event.character, moment), campaign.rules
    check_new(event.name, sheet.traits, campaign.name_of(event.character))
    moment.check_no_slip(event.name, sheet.traits)
    classes = _classes(*event.classes)
    surcharges = (Line(name.title(), rules[f"multiplier.{name}"]) for name in classes)
    price = Line("Optional stat", rules["price.optional_stat"]), *surcharges
    return replace(event, classes=classes, price=price)


def buy_skill(campaign: PlopsCampaign, event: SkillBought, moment: Moment) -> SkillBought:
    sheet, rules = _between_episodes(campaign, event.character, moment), campaign.rules
    name = same(event.name, sheet.skills) or event.name
    moment.check_no_slip(name, sheet.skills)
    unusual = event.unusual or name in sheet.unusual_skills
    count = rules["skill.in_focus" if event.in_focus else "skill.outside"][unusual]
    dice = moment.throw(event.dice, event.drawn, count, 6)
    return replace(
        event,
        name=name,
        dice=dice,
        bonus=sum(dice) or rules["skill.flat"],
        price=(Line("Skill", rules["price.skill"]),),
    )


def buy_prop(campaign: PlopsCampaign, event: PropBought, moment: Moment) -> PropBought:
    owner = moment.active(campaign, event.character).name
    check_new(event.name, campaign.sheets[event.character].props, owner)
    moment.check_no_slip(event.name, campaign.sheets[event.character].props)
    price = campaign.rules["price.designed_prop" if event.player_designed else "price.prop"]
    return replace(event, price=(Line("Prop", price),))


def change(campaign: PlopsCampaign, event: TraitChanged, moment: Moment) -> TraitChanged:
    moment.member(campaign, event.character)
    moment.need_reason("A change through game action")
    traits = campaign.sheets[event.character].traits
    name = same(event.trait, traits) or (CORE_DICE if same(event.trait, ["core"]) else event.trait)
    moment.check_no_slip(name, traits)
    _check_value(name, replace(traits.get(name, UNLISTED_STAT), value=event.value))
    return replace(event, trait=name, new=name not in traits)
