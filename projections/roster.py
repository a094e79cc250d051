"""Who is in the campaign, who played when, and under which rules."""

from plotledger.data.entries import Entry
from plotledger.data.events import (
    Closing,
    HandedOver,
    Joined,
    Opened,
    Renamed,
    Retired,
    Returned,
    RuleSet,
    SessionHeld,
)
from plotledger.projections.campaign import Campaign, Character, Folds, Session


def _opened(campaign: Campaign, event: Opened, _: Entry) -> None:
    campaign.name = event.name
    campaign.timezone = event.timezone
    campaign.opening_rules = event.rules
    campaign.rules = dict(event.rules)


def _rule_set(campaign: Campaign, event: RuleSet, entry: Entry) -> None:
    campaign.house_rules.append((entry.on, event.key, event.value))
    campaign.rules[event.key] = event.value


def _joined(campaign: Campaign, event: Joined, entry: Entry) -> None:
    campaign.characters[entry.original] = Character(
        event.name, event.player, [(entry.on, event.player)]
    )


def _renamed(campaign: Campaign, event: Renamed, _: Entry) -> None:
    character = campaign.characters[event.character]
    character.former_names.append(character.name)
    character.name = event.name


def _handed_over(campaign: Campaign, event: HandedOver, entry: Entry) -> None:
    character = campaign.characters[event.character]
    character.player = event.player
    character.players.append((entry.on, event.player))


def _retired_or_returned(campaign: Campaign, event: Retired | Returned, _: Entry) -> None:
    campaign.characters[event.character].retired = isinstance(event, Retired)


def _session_held(campaign: Campaign, event: SessionHeld, entry: Entry) -> None:
    players = {}
    campaign.first_session = campaign.first_session or entry.on
    for number in event.characters:
        character = campaign.characters[number]
        character.last_session = (entry.on, event.session)
        players[number] = character.player
    campaign.sessions[event.session] = Session(entry.original, entry.on, players, event.guests)
    if campaign.open_months[-1:] != [campaign.month]:
        campaign.open_months.append(campaign.month)


def _closed(campaign: Campaign, _event: Closing, _entry: Entry) -> None:
    campaign.closed_through = campaign.month
    campaign.open_months = []


FOLDS: Folds = {
    Opened: _opened,
    RuleSet: _rule_set,
    Joined: _joined,
    Renamed: _renamed,
    HandedOver: _handed_over,
    Retired: _retired_or_returned,
    Returned: _retired_or_returned,
    SessionHeld: _session_held,
    Closing: _closed,
}
