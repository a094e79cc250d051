"""Episodes, the cap on Plops, and task rolls."""

from msgspec.structs import replace

from plotledger.data.events import Line, Payout, SessionHeld
from plotledger.data.games.plops import CORE_DICE, EpisodeEnded, TaskRolled
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.fights.rules import check_can_pay, name_in_fight
from plotledger.ledger.games.plops.refusals import (
    NoRollToAnswer,
    NotUnderWay,
    OverCap,
    PoolTooLarge,
    StillInEpisode,
)
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import nearest, starting_with
from plotledger.projections.games.plops import PlopsCampaign, Sheet

LARGEST_POOL = 1000


def over_cap(campaign: PlopsCampaign, character: int) -> int:
    return max(0, campaign.accounts[character].balance - campaign.rule_table.episode.cap)


def begin(campaign: PlopsCampaign, event: SessionHeld, context: DecisionContext) -> SessionHeld:
    """A session goes on with the episode that any of its cast is in the middle of."""
    running = 0
    for character in event.characters:
        name = context.active(campaign, character).name
        if episode := campaign.on_air.get(character):
            if running not in (0, episode):
                raise StillInEpisode(name, episode, context.entry.on)
            running = episode
        elif over_cap(campaign, character):
            raise OverCap(
                name, campaign.accounts[character].balance, campaign.rule_table.episode.cap
            )
    return replace(event, episode=running)


def end(campaign: PlopsCampaign, event: EpisodeEnded, context: DecisionContext) -> EpisodeEnded:
    if not (episode := campaign.episodes.get(event.session)):
        raise NotUnderWay(event.session, context.entry.on)
    cast = [character for character, each in campaign.on_air.items() if each == episode]
    award = (Line("Episode", campaign.rule_table.episode.award, net_worth=True),)
    payouts = tuple(Payout(character, award) for character in cast)
    return replace(event, payouts=payouts, episode=0 if episode == event.session else episode)


def _with_names(
    sheet: Sheet, event: TaskRolled, context: DecisionContext
) -> tuple[TaskRolled, int]:
    """The roll with its traits spelt as on the sheet, and its number of dice before boosts."""
    pool = sheet.traits[CORE_DICE].value
    used = {"stat": event.stat, "talent": event.talent, "focus": event.focus, "group": event.group}
    for category, name in used.items():
        owned = [other for other, trait in sheet.traits.items() if trait.category == category]
        # An unlisted stat is 0, unless it looks like a slip for a listed one.
        slip = context.typed and (starting_with(name, sheet.traits) or nearest(name, owned, 0.8))
        if name and (category != "stat" or slip or name in owned):
            used[category] = context.find(name, owned, category)
            pool += sheet.traits[used[category]].value
    skill = event.skill and context.find(event.skill, sheet.skills, "skill")
    return replace(event, **used, skill=skill), pool


def roll(campaign: PlopsCampaign, event: TaskRolled, context: DecisionContext) -> TaskRolled:
    name_in_fight(campaign, who := event.character, context)
    check_can_pay(campaign, who, event.boosts or event.reroll)
    sheet, rules = campaign.sheets[who], campaign.rule_table
    # Where a foe's ratings are withheld, his pool and his skill's bonus stand as they were issued.
    pool, bonus = None, max(0, event.total - sum(event.dice)) * bool(event.skill)
    if not campaign.is_hidden(who):
        event, pool = _with_names(sheet, event, context)
        pool += event.boosts * rules.episode.boost_dice
        bonus = sheet.skills.get(event.skill, 0)
    if event.boosts < 0 or (pool or 0) > LARGEST_POOL:
        raise PoolTooLarge(LARGEST_POOL)
    dice, old_pool = context.throw_pool(event, pool)
    price = [Line("Extra dice", event.boosts * rules.price.boost)] if event.boosts else []
    price += [Line("Re-roll", rules.price.reroll)] if event.reroll else []
    return replace(
        event,
        dice=dice,
        old_pool=old_pool,
        total=sum(dice) + bonus,
        price=tuple(price),
        to_beat=_to_beat(campaign, event, context) if event.target else 0,
    )


def _to_beat(campaign: PlopsCampaign, event: TaskRolled, context: DecisionContext) -> int:
    name = name_in_fight(campaign, event.target, context)
    if event.target == event.character:
        raise BadValue(f"{name} is on both sides of this roll. Name somebody else.")
    if event.target not in campaign.last_totals:
        raise NoRollToAnswer(name)
    return campaign.last_totals[event.target]
