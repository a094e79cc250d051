"""The rule table of Plops."""

from typing import Annotated, Literal

from plotledger.data.rules.table import About, Group, RequestSettings, RuleTable


class StartSettings(Group, frozen=True):
    plops: Annotated[int, About("A new character's Plops")] = 24
    core: Annotated[int, About("A new character's Core Dice", least=1, most=100)] = 4
    stat_total: Annotated[int, About("The most that a new character's stats add up to")] = 4
    lowest_stat: Annotated[int, About("A new character's lowest stat", least=-100)] = -4
    highest_stat: Annotated[int, About("A new character's highest stat", format_1=8)] = 8


class MultiplierSettings(Group, frozen=True):
    group: Annotated[int, About("Multiplier for a group skill")] = 1
    focus: Annotated[int, About("Multiplier for a focus")] = 2
    talent: Annotated[int, About("Multiplier for a talent")] = 3
    stat: Annotated[int, About("Multiplier for a stat")] = 4
    core: Annotated[int, About("Multiplier for Core Dice")] = 5
    unusual: Annotated[int, About("Added for an Unusual trait")] = 1
    supernatural: Annotated[int, About("Added for a Supernatural trait")] = 2
    fantastic: Annotated[int, About("Added for a Fantastic trait")] = 3
    extraordinary: Annotated[int, About("Added above Core Dice; 0 gives the printed prices")] = 1


class StepSettings(Group, frozen=True):
    from_negative: Annotated[
        Literal["rule", "printed"],
        About("A step up from −x costs x + 1 times (rule) or x times (printed)"),
    ] = "rule"
    lowering: Annotated[int, About("The price of a step down")] = 1


class PriceSettings(Group, frozen=True):
    optional_stat: Annotated[int, About("An optional stat at 0, before its classes")] = 1
    skill: Annotated[int, About("A skill bonus")] = 1
    prop: Annotated[int, About("A prop that the GM designs")] = 1
    designed_prop: Annotated[int, About("A prop that the player designs")] = 3
    boost: Annotated[int, About("Extra dice before a roll")] = 1
    reroll: Annotated[int, About("A re-roll")] = 1


class SkillSettings(Group, frozen=True):
    in_focus: Annotated[
        tuple[int, ...], About("Bonus d6 within a focus: normal, Unusual", most=100)
    ] = (2, 1)
    outside: Annotated[
        tuple[int, ...], About("Bonus d6 outside a focus: normal, Unusual", most=100)
    ] = (1, 0)
    flat: Annotated[int, About("The bonus where there is no die")] = 1


class EpisodeSettings(Group, frozen=True):
    award: Annotated[int, About("Plops for each character when an episode ends")] = 1
    cap: Annotated[int, About("The most Plops carried into an episode")] = 24
    boost_dice: Annotated[int, About("The extra dice that a boost buys", most=100)] = 2


class PlopsRules(RuleTable, frozen=True):
    start: StartSettings = StartSettings()
    multiplier: MultiplierSettings = MultiplierSettings()
    step: StepSettings = StepSettings()
    price: PriceSettings = PriceSettings()
    skill: SkillSettings = SkillSettings()
    episode: EpisodeSettings = EpisodeSettings()
    requests: RequestSettings = RequestSettings()
