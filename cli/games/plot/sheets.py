"""Showing sheets and stunts."""

import msgspec

from plotledger.cli.output import Block, Report, Table
from plotledger.cli.verbs import reads
from plotledger.cli.wording import holding
from plotledger.data.events import CharacterId
from plotledger.ledger import View
from plotledger.ledger.games.plot import feats, purchases
from plotledger.ledger.games.ranks import rank_name
from plotledger.ledger.words import counted
from plotledger.projections.accounts import total
from plotledger.projections.games.plot.state import PlotCampaign


def sheet(view: View, character: CharacterId) -> Report:
    campaign = view.state(PlotCampaign)
    own, rules = campaign.sheets[character], campaign.rules
    rows, steps = [], {}
    for trait, rank in own.traits.items():
        price = purchases.step_price(own, trait, rules)
        steps[trait] = price and total(price)
        hindrance = feats.hindrance(campaign, character, trait)
        notes = {
            "crests": price and len(price) > 1,
            "not again this month": price and purchases.over_limit(campaign, character, trait),
            "suit": trait in own.suit,
            "stunt": trait in campaign.stunts[character],
            f"hindered {counted(hindrance, 'column')}": hindrance,
        }
        cost = total(price) if price else "-"
        rows.append((trait, rank_name(rank, rules), cost, ", ".join(holding(notes))))
    lists = {
        "Talents": own.talents,
        "Contacts": own.contacts,
        "Allies": [f"{name} (Resources {rank})" for name, rank in own.allies.items()],
        "Stunts under way": [
            f"{name} ({counted(stunt.successes, 'success', 'successes')})"
            for name, stunt in campaign.stunts[character].items()
            if not stunt.mastered
        ],
    }
    blocks: list[Block] = [Table(("Trait", "Rank", ">Next step", ""), rows), ""]
    blocks += [f"{title}: {', '.join(items)}" for title, items in lists.items() if items]
    blocks.append(f"Origins: {own.attribute_origin} attributes, {own.power_origin} powers")
    return Report(
        msgspec.structs.asdict(own) | {"suit": sorted(own.suit), "next_step": steps}, blocks
    )


def stunts_report(view: View) -> Report:
    campaign = view.state(PlotCampaign)
    rules = campaign.rules
    found = [
        {
            "character": campaign.name_of(character),
            "name": name,
            **msgspec.structs.asdict(stunt),
            "needs": None if stunt.mastered else feats.needed(stunt, rules),
        }
        for character, stunts in campaign.stunts.items()
        for name, stunt in stunts.items()
    ]
    goal = rules["stunt.mastered_after"]
    rows = [
        (
            each["character"],
            each["name"],
            each["power"],
            each["rank"],
            each["attempts"],
            f"{each['successes']} of {goal}",
            each["needs"] or "mastered",
        )
        for each in found
    ]
    table = Table(("Character", "Stunt", "Source", ">Rank", ">Tries", ">Won", "Needs"), rows)
    return Report({"stunts": found}, [table if rows else "No stunt has been tried yet."])


@reads("stunts", "stunts")
def stunts(view: View) -> Report:
    """Show each stunt's progress, and what its next attempt needs."""
    return stunts_report(view)
