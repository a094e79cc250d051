"""The rule table of the Plot game."""

from typing import Annotated, Literal

from plotledger.data.rules.ranks import RanksAndColours
from plotledger.data.rules.table import About, Group, RequestSettings, RuleTable


class RatingsSettings(Group, frozen=True):
    own_score: Annotated[int, About("A player's automatic score for their own character")] = 5
    peer_range: Annotated[
        tuple[int, ...], About("Lowest and highest score from a peer", ascending=True)
    ] = (1, 5)
    producer_range: Annotated[
        tuple[int, ...], About("Lowest and highest score from the Producer", ascending=True)
    ] = (2, 4)
    overrule: Annotated[
        Literal["all_peers", "voters"],
        About(
            "Who must be above the Producer to overrule: all_peers, or just the voters",
            format_1="voters",
        ),
    ] = "all_peers"


class BellCurveSettings(Group, frozen=True):
    behind: Annotated[tuple[int, ...], About("Gaps behind the leader", least=1, ascending=True)] = (
        1,
        10,
        20,
    )
    behind_plot: Annotated[tuple[int, ...], About("Plot gained at each of those gaps")] = (1, 2, 3)
    ahead: Annotated[
        tuple[int, ...], About("A sole leader's leads over the next", least=1, ascending=True)
    ] = (10, 20, 30)
    ahead_plot: Annotated[tuple[int, ...], About("Plot lost at each of those leads")] = (1, 2, 3)
    count_absent: Annotated[bool, About("Compare characters who did not play that month")] = True


class DiceSettings(Group, frozen=True):
    minimum_rolls: Annotated[int, About("Rolls needed for any adjustment", least=1)] = 10
    vindictive_below: Annotated[
        float, About("Vindictive Polyhedrons: mean below this", most=101)
    ] = 25.0
    poor_below: Annotated[float, About("Rolling Poorly: mean below this", most=101)] = 50.5
    mean_up_to: Annotated[float, About("Mean Value: from there up to this", most=101)] = 52.0
    magic_above: Annotated[float, About("Magic Dice: mean above this", most=101)] = 75.0
    vindictive: Annotated[int, About("Plot for Vindictive Polyhedrons")] = 3
    poor: Annotated[int, About("Plot for Rolling Poorly")] = 2
    mean: Annotated[int, About("Plot for Mean Value")] = 1
    magic: Annotated[int, About("Plot for Magic Dice", least=-1000)] = -2
    vindictive_stacks: Annotated[bool, About("Vindictive dice earn Rolling Poorly too")] = False


class GuaranteeSettings(Group, frozen=True):
    enabled: Annotated[bool, About("Top up a month that pays too little")] = True
    minimum: Annotated[int, About("The least that a month pays, before awards")] = 2


class AwardsSettings(Group, frozen=True):
    producers_choice: Annotated[int, About("Plot for Producer's Choice")] = 1
    players_choice: Annotated[int, About("Plot for Player's Choice")] = 1
    random_choice: Annotated[int, About("Plot for Random Choice")] = 1
    dialog: Annotated[int, About("Plot for Quotable Dialog")] = 2
    commentary: Annotated[int, About("Plot for Quotable Commentary")] = 1


class AdvanceSettings(Group, frozen=True):
    limit: Annotated[
        Literal["steps", "column"], About("A trait's monthly limit: steps, or one column")
    ] = "steps"
    steps_per_month: Annotated[int, About("How many steps, when the limit is steps")] = 1
    ability_divisor: Annotated[
        int, About("An ability step costs its new number ÷ this", least=1)
    ] = 10
    resources_divisor: Annotated[int, About("Likewise for Resources", least=1)] = 10
    power_divisor: Annotated[int, About("Likewise for a power", least=1)] = 5
    ceiling: Annotated[int, About("Ranks from here up do not advance", most=1000)] = 1000


class CrestingSettings(Group, frozen=True):
    ability: Annotated[int, About("Extra for an ability that enters a new column")] = 4
    resources: Annotated[int, About("Likewise for Resources")] = 2
    power: Annotated[int, About("Likewise for a power")] = 5
    suit_ability: Annotated[int, About("Likewise for a Power Suit ability")] = 2
    suit_power: Annotated[int, About("Likewise for a Power Suit power")] = 3


class PowerSettings(Group, frozen=True):
    base: Annotated[int, About("A new power's base price")] = 60
    per_rank: Annotated[int, About("Extra for each point of its starting number")] = 8
    highest_start: Annotated[int, About("Its highest starting number", least=1)] = 25
    tech_divisor: Annotated[int, About("A tech origin divides the price by this", least=1)] = 2
    weeks_per_rank: Annotated[int, About("A learned origin's training for each point")] = 1


class TalentSettings(Group, frozen=True):
    taught: Annotated[tuple[int, ...], About("A talent's price, without and with Student")] = (
        10,
        8,
    )
    learned: Annotated[tuple[int, ...], About("Likewise with a learned origin")] = (5, 4)
    learned_language: Annotated[
        tuple[int, ...], About("Likewise for a language, with a learned origin")
    ] = (3, 2)


class FriendsSettings(Group, frozen=True):
    contact: Annotated[int, About("A contact's price")] = 5
    ally: Annotated[int, About("An ally's price, before their Resources")] = 10
    upgrade: Annotated[int, About("Likewise for an ally who was a contact")] = 5


class RollSettings(Group, frozen=True):
    bonus: Annotated[int, About("What each point of Plot adds to a roll")] = 10


class StuntSettings(Group, frozen=True):
    fee: Annotated[int, About("The price of an attempt")] = 10
    fee_lowers_net_worth: Annotated[bool, About("The fee comes off net worth too")] = False
    green_after: Annotated[int, About("Successes after which Green is enough")] = 4
    mastered_after: Annotated[int, About("Successes that master a stunt", least=1)] = 5


class PlotRules(RuleTable, frozen=True):
    ratings: RatingsSettings = RatingsSettings()
    bell_curve: BellCurveSettings = BellCurveSettings()
    dice: DiceSettings = DiceSettings()
    guarantee: GuaranteeSettings = GuaranteeSettings()
    awards: AwardsSettings = AwardsSettings()
    advance: AdvanceSettings = AdvanceSettings()
    cresting: CrestingSettings = CrestingSettings()
    power: PowerSettings = PowerSettings()
    talent: TalentSettings = TalentSettings()
    friends: FriendsSettings = FriendsSettings()
    roll: RollSettings = RollSettings()
    stunt: StuntSettings = StuntSettings()
    requests: RequestSettings = RequestSettings()
    ranks: RanksAndColours = RanksAndColours()
