"""Episodes, the cap on Plops, and task rolls."""

from msgspec.structs import replace

from plotledger.data.events import Line, Payout, SessionHeld
from plotledger.data.games.plops import CORE_DICE, EpisodeEnded, TaskRolled
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.names import nearest, starting_with
from plotledger.projections.games.plops import PlopsCampaign

LARGEST_POOL = 1000
END_FIRST = "Run `episode end --on DATE` first, with --replaces if it has too late a date."


def over_cap(campaign: PlopsCampaign, character: int) -> int:
    return max(0, campaign.accounts[character].balance - int(campaign.rules["episode.cap"]))


def begin(campaign: PlopsCampaign, event: SessionHeld, moment: Moment) -> SessionHeld:
    for character in event.characters:
        name = moment.active(campaign, character).name
        if episode := campaign.on_air.get(character):
            raise Refusal(f"{name} is still in episode {episode} on {moment.entry.on}. {END_FIRST}")
        if excess := over_cap(campaign, character):
            raise Refusal(
                f"{name} has {campaign.accounts[character].balance} Plops, over the cap of "
                f"{campaign.rules['episode.cap']}. Spend {excess} with `buy` before the episode."
            )
    return event


def end(campaign: PlopsCampaign, event: EpisodeEnded, moment: Moment) -> EpisodeEnded:
    cast = [character for character, episode in campaign.on_air.items() if episode == event.session]
    if not cast:
        raise Refusal(
            f"Episode {event.session} is not under way on {moment.entry.on}. "
            "See `plotledger log --kind session --kind episode-end`."
        )
    award = (Line("Episode", campaign.rules["episode.award"], net_worth=True),)
    return replace(event, payouts=tuple(Payout(character, award) for character in cast))


def roll(campaign: PlopsCampaign, event: TaskRolled, moment: Moment) -> TaskRolled:
    moment.active(campaign, event.character)
    sheet, rules = campaign.sheets[event.character], campaign.rules
    pool = sheet.traits[CORE_DICE].value + event.boosts * rules["episode.boost_dice"]
    used = {"stat": event.stat, "talent": event.talent, "focus": event.focus}
    for category, name in used.items():
        owned = [other for other, trait in sheet.traits.items() if trait.category == category]
        # An unlisted stat is 0, unless it looks like a slip for a listed one.
        slip = moment.typed and (starting_with(name, sheet.traits) or nearest(name, owned, 0.8))
        if name and (category != "stat" or slip or name in owned):
            used[category] = moment.find(name, owned, category)
            pool += sheet.traits[used[category]].value
    if event.boosts < 0 or pool > LARGEST_POOL:
        raise Refusal(f"A roll takes 0 or more boosts and at most {LARGEST_POOL} dice.")
    skill = event.skill and moment.find(event.skill, sheet.skills, "skill")
    dice = moment.throw(event.dice, event.drawn, max(0, pool), 6)
    price = [Line("Extra dice", event.boosts * rules["price.boost"])] if event.boosts else []
    price += [Line("Re-roll", rules["price.reroll"])] if event.reroll else []
    total = sum(dice) + sheet.skills.get(skill, 0)
    return replace(event, **used, skill=skill, dice=dice, total=total, price=tuple(price))
