"""The rule table of Astro Cross."""

from typing import Annotated, Literal

from plotledger.data.rules.table import About, Group, RequestSettings, RuleTable


class CostSettings(Group, frozen=True):
    reading: Annotated[
        Literal["stepped", "flat"],
        About("Each step costs the next value × multiplier, or the value × multiplier in all"),
    ] = "stepped"


class MultiplierSettings(Group, frozen=True):
    agi: Annotated[int, About("Multiplier for Agility")] = 7
    str: Annotated[int, About("Multiplier for Strength")] = 7
    end: Annotated[int, About("Multiplier for Endurance")] = 6
    stu: Annotated[int, About("Multiplier for Study")] = 7
    rsn: Annotated[int, About("Multiplier for Reason")] = 7
    wlp: Annotated[int, About("Multiplier for Willpower")] = 6
    ntu: Annotated[int, About("Multiplier for Intuition")] = 7
    hrt: Annotated[int, About("Multiplier for Heart")] = 7
    psc: Annotated[int, About("Multiplier for Psyche")] = 6
    rep: Annotated[int, About("Multiplier for Reputation")] = 3
    res: Annotated[int, About("Multiplier for Resources; 5 in a general game")] = 1


class InitiativeSettings(Group, frozen=True):
    die: Annotated[int, About("Sides of the initiative die", least=1)] = 10


class MovementSettings(Group, frozen=True):
    running: Annotated[int, About("Running: added to the lower of AGI and STR")] = 1
    swimming: Annotated[int, About("Swimming: this much less than running")] = 2


class ExhaustionSettings(Group, frozen=True):
    epic_fail: Annotated[
        tuple[int, ...], About("Epic Fail: d10 Panels unconscious, then resting", most=100)
    ] = (3, 1)
    crit_fail: Annotated[tuple[int, ...], About("Likewise for a Crit Fail", most=100)] = (0, 3)
    fail: Annotated[tuple[int, ...], About("Likewise for a Fail", most=100)] = (0, 2)
    cyan: Annotated[tuple[int, ...], About("Likewise for Cyan", most=100)] = (0, 1)


class AstroRules(RuleTable, frozen=True):
    cost: CostSettings = CostSettings()
    multiplier: MultiplierSettings = MultiplierSettings()
    initiative: InitiativeSettings = InitiativeSettings()
    movement: MovementSettings = MovementSettings()
    exhaustion: ExhaustionSettings = ExhaustionSettings()
    requests: RequestSettings = RequestSettings()
