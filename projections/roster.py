"""Who is in the campaign, who played when, and under which rules."""

from bisect import insort

from plotledger.data.entries import Entry
from plotledger.data.events import (
    CharacterId,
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

Identity = Joined | Renamed | HandedOver


def _opened(campaign: Campaign, event: Opened, _: Entry) -> None:
    campaign.name = event.name
    campaign.timezone = event.timezone
    campaign.opening_rules |= event.rules
    campaign.rules = dict(campaign.opening_rules)


def _rule_set(campaign: Campaign, event: RuleSet, entry: Entry) -> None:
    campaign.house_rules[entry.original] = entry.on, event.key, event.value
    campaign.rules[event.key] = event.value


def identify(characters: dict[CharacterId, Character], entry: Entry, *, undo: bool = False) -> None:
    """Give a character the name or player in an entry, or take those back, in any order."""
    event = entry.event
    assert isinstance(event, Identity)
    if isinstance(event, Joined):
        character = characters.setdefault(entry.original, Character())
    else:
        character = characters[event.character]
    for field, history in ("name", character.names), ("player", character.players):
        history[:] = [each for each in history if each[1] != entry.original]
        if hasattr(event, field) and not undo:
            insort(history, (entry.on, entry.original, getattr(event, field)))
        if history:
            setattr(character, field, history[-1][2])


def _identified(campaign: Campaign, _: Identity, entry: Entry) -> None:
    identify(campaign.characters, entry)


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
    Joined: _identified,
    Renamed: _identified,
    HandedOver: _identified,
    Retired: _retired_or_returned,
    Returned: _retired_or_returned,
    SessionHeld: _session_held,
    Closing: _closed,
}
