"""A character as the opening sheet of another campaign, and what that cannot hold."""

from collections.abc import Iterator

import msgspec
from msgspec import UNSET

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import ABILITIES, RESOURCES
from plotledger.ledger.games.plot.purchases import powers_of
from plotledger.ledger.games.plot.sheets import OpeningSheet, StuntSoFar
from plotledger.ledger.read.players import Players
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import SheetFile
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import same
from plotledger.ledger.text.words import cited, counted, listed
from plotledger.projections.games.plot.state import PlotCampaign


def _powers(campaign: PlotCampaign, who: CharacterId) -> dict[str, int]:
    """A character's powers and their ranks, without the mastered stunts."""
    sheet = campaign.sheets[who]
    mastered = [name for name, stunt in campaign.stunts[who].items() if stunt.mastered]
    return {name: sheet.traits[name] for name in powers_of(sheet) if name not in mastered}


def _opening(campaign: PlotCampaign, who: CharacterId) -> OpeningSheet:
    character, sheet = campaign.characters[who], campaign.sheets[who]
    powers = _powers(campaign, who)
    stunts = {
        name: StuntSoFar(
            stunt.power,
            stunt.attempts,
            stunt.successes,
            # A mastered stunt may have advanced since its first attempt.
            rank=sheet.traits[name] if stunt.mastered else stunt.rank,
            mastered=stunt.mastered,
            power_lost=not same(stunt.power, powers),
        )
        for name, stunt in campaign.stunts[who].items()
        if stunt.mastered or not same(name, sheet.traits)
    }
    tally = campaign.dice.get(character.player_id)
    characters = Players(campaign).ever_played(character.player_id) if tally else []
    sharers = [campaign.name_of(other) for other in characters if other != who]
    return OpeningSheet(
        name=character.name,
        player=character.player,
        balance=campaign.accounts[who].balance,
        net_worth=campaign.accounts[who].net_worth,
        abilities={name: sheet.traits[name] for name in ABILITIES},
        resources=sheet.traits[RESOURCES],
        powers=powers or UNSET,
        suit=[name for name in (*ABILITIES, *powers) if name in sheet.suit] or UNSET,
        talents=sheet.talents or UNSET,
        contacts=sheet.contacts or UNSET,
        allies=sheet.allies or UNSET,
        stunts=stunts or UNSET,
        attribute_origin=sheet.attribute_origin,
        power_origin=sheet.power_origin,
        prior_rolls=(tally.count, tally.sum) if tally else UNSET,
        shares_rolls_with=sharers,
    )


def _of_traits(campaign: PlotCampaign, who: CharacterId) -> Iterator[str]:
    sheet, powers = campaign.sheets[who], _powers(campaign, who)
    for name, columns in sheet.hindrances.items():
        if columns:
            yield f"{name} is hindered by {counted(columns, 'column')}"
    for name, stunt in campaign.stunts[who].items():
        if not stunt.mastered:
            if same(name, sheet.traits):
                yield f"the stunt {name} was under way when it became a power"
        elif (name in sheet.suit) != (same(stunt.power, powers) in sheet.suit):
            side = "part" if name in sheet.suit else "no part"
            yield f"{name} is {side} of the Power Suit, unlike its source"


def _under_way(view: View, campaign: PlotCampaign, who: CharacterId) -> Iterator[str]:
    character = campaign.characters[who]
    if character.retired:
        yield f"{character.name} is retired"
    for month in campaign.open_months:
        if any(who in held.players for held in view.through(month).campaign.sessions.values()):
            yield f"{month} is not closed, so its Plot is not in the balance"
    if campaign.month == month_of(view.as_of) and (advanced := campaign.advances.get(who)):
        yield f"{listed(advanced)} advanced in {campaign.month}, which counts toward its limit"
    waiting = (n for n, item in campaign.inbox.items() if item.character == who and not item.answer)
    if entries := cited(waiting):
        yield f"the inbox has no answer yet to {entries}"


def sheet_file(view: View, who: CharacterId) -> SheetFile:
    campaign = view.state(PlotCampaign)
    left = *_of_traits(campaign, who), *_under_way(view, campaign, who)
    toml = msgspec.toml.encode(_opening(campaign, who)).decode()
    return SheetFile(toml, [f"Not on this sheet: {each}." for each in left])
