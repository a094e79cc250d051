"""The rule table of Excelsior Endeavor."""

from typing import Annotated, Literal

from plotledger.data.rules.ranks import Ranks
from plotledger.data.rules.table import About, Group, RuleTable


class AttributesSettings(Group, frozen=True):
    layout: Annotated[
        Literal["named", "grid"],
        About("New characters' attributes: the eight named, or the 3×3 grid"),
    ] = "named"
    range: Annotated[
        tuple[int, ...], About("Lowest and highest rating", most=99, ascending=True)
    ] = (1, 15)
    scales: Annotated[
        tuple[int, ...], About("The top of the human and of the super scale", ascending=True)
    ] = (5, 10)


class RollSettings(Group, frozen=True):
    opposed_dice: Annotated[
        int, About("An opposed roll's dice, before rating and resistance", most=99)
    ] = 3
    colours: Annotated[
        tuple[int, ...], About("Levels for Green, Yellow and Red", least=1, ascending=True)
    ] = (1, 2, 3)


class DamageSettings(Group, frozen=True):
    above_red: Annotated[
        int, About("Added to the rating that does damage, for each level above Red", format_1=1)
    ] = 1


class InitiativeSettings(Group, frozen=True):
    die: Annotated[int, About("Sides of the initiative die", least=1)] = 6


class ExcelsiorRules(RuleTable, frozen=True):
    attributes: AttributesSettings = AttributesSettings()
    roll: RollSettings = RollSettings()
    damage: DamageSettings = DamageSettings()
    initiative: InitiativeSettings = InitiativeSettings()
    ranks: Ranks = Ranks()
