"""Episodes, the cap on Plops, and task rolls."""

from msgspec.structs import replace

from plotledger.data.events import Line, Payout, SessionHeld
from plotledger.data.games.plops import CORE_DICE, EpisodeEnded, TaskRolled
from plotledger.ledger.games.plops.refusals import (
    NotUnderWay,
    OverCap,
    PoolTooLarge,
    StillInEpisode,
)
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import nearest, starting_with
from plotledger.projections.games.plops import PlopsCampaign

LARGEST_POOL = 1000


def over_cap(campaign: PlopsCampaign, character: int) -> int:
    return max(0, campaign.accounts[character].balance - campaign.rule_table.episode.cap)


def begin(campaign: PlopsCampaign, event: SessionHeld, context: DecisionContext) -> SessionHeld:
    for character in event.characters:
        name = context.active(campaign, character).name
        if episode := campaign.on_air.get(character):
            raise StillInEpisode(name, episode, context.entry.on)
        if over_cap(campaign, character):
            raise OverCap(
                name, campaign.accounts[character].balance, campaign.rule_table.episode.cap
            )
    return event


def end(campaign: PlopsCampaign, event: EpisodeEnded, context: DecisionContext) -> EpisodeEnded:
    cast = [character for character, episode in campaign.on_air.items() if episode == event.session]
    if not cast:
        raise NotUnderWay(event.session, context.entry.on)
    award = (Line("Episode", campaign.rule_table.episode.award, net_worth=True),)
    return replace(event, payouts=tuple(Payout(character, award) for character in cast))


def roll(campaign: PlopsCampaign, event: TaskRolled, context: DecisionContext) -> TaskRolled:
    context.active(campaign, event.character)
    sheet, rules = campaign.sheets[event.character], campaign.rule_table
    pool = sheet.traits[CORE_DICE].value + event.boosts * rules.episode.boost_dice
    used = {"stat": event.stat, "talent": event.talent, "focus": event.focus}
    for category, name in used.items():
        owned = [other for other, trait in sheet.traits.items() if trait.category == category]
        # An unlisted stat is 0, unless it looks like a slip for a listed one.
        slip = context.typed and (starting_with(name, sheet.traits) or nearest(name, owned, 0.8))
        if name and (category != "stat" or slip or name in owned):
            used[category] = context.find(name, owned, category)
            pool += sheet.traits[used[category]].value
    if event.boosts < 0 or pool > LARGEST_POOL:
        raise PoolTooLarge(LARGEST_POOL)
    skill = event.skill and context.find(event.skill, sheet.skills, "skill")
    dice = context.throw(event.dice, event.drawn, max(0, pool), 6)
    price = [Line("Extra dice", event.boosts * rules.price.boost)] if event.boosts else []
    price += [Line("Re-roll", rules.price.reroll)] if event.reroll else []
    total = sum(dice) + sheet.skills.get(skill, 0)
    return replace(event, **used, skill=skill, dice=dice, total=total, price=tuple(price))
