"""Who is in the campaign, who played when, and under which rules."""

from bisect import insort
from datetime import date

from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import (
    CharacterId,
    Closing,
    HandedOver,
    Joined,
    Opened,
    PlayerRenamed,
    Renamed,
    Retired,
    Returned,
    RuleSet,
    SessionHeld,
    player_of,
)
from plotledger.projections.campaign import (
    Campaign,
    Character,
    PlayerNames,
    Session,
    rules_in_force,
)
from plotledger.projections.folds import Fold


def _apply_rules(campaign: Campaign, day: date) -> None:
    table = type(campaign.rule_table)
    campaign.rule_table = rules_in_force(table, campaign.opening_rules, campaign.house_rules, day)


def _opened(campaign: Campaign, event: Opened, entry: Entry) -> None:
    campaign.name = event.name
    campaign.timezone = event.timezone
    campaign.opening_rules = dict(event.rules)
    _apply_rules(campaign, entry.on)


def _rule_set(campaign: Campaign, event: RuleSet, entry: Entry) -> None:
    campaign.house_rules[entry.original] = entry.on, event.key, event.value
    _apply_rules(campaign, entry.on)


def _changed(
    history: list[tuple[date, int, str]], entry: Entry, value: str | None
) -> list[tuple[date, int, str]]:
    """A history with this value for an entry, or with None without that entry."""
    kept = [each for each in history if each[1] != entry.original]
    if value is not None:
        insort(kept, (entry.on, entry.original, value))
    return kept


def with_name_and_player(
    character: Character, entry: Entry, player_names: PlayerNames, *, undo: bool = False
) -> Character:
    """A character with the name or player in an entry, or without, in whatever order they come."""
    event = None if undo else entry.event
    name = event.name if isinstance(event, Joined | Renamed) else None
    player = player_of(event) if isinstance(event, Joined | HandedOver) else None
    names = _changed(character.names, entry, name)
    players = _changed(character.players, entry, player)
    name = names[-1][2] if names else character.name
    player = player_names.now(players[-1][2]) if players else character.player
    return replace(character, name=name, player=player, names=names, players=players)


def rename_player(
    characters: dict[CharacterId, Character],
    player_names: PlayerNames,
    entry: Entry,
    *,
    undo: bool = False,
) -> None:
    """Put a player's rename into both of these, or take it out, in whatever order they come."""
    assert isinstance(entry.event, PlayerRenamed)
    player, renames = entry.event.player_id, player_names.renames
    renames[player] = _changed(renames.get(player, []), entry, None if undo else entry.event.name)
    for who, each in characters.items():
        if each.player_id == player:
            characters[who] = replace(each, player=player_names.now(player))


def _joined(campaign: Campaign, _: Joined, entry: Entry) -> None:
    campaign.characters[entry.original] = with_name_and_player(
        Character(), entry, campaign.player_names
    )


def _renamed_or_handed_over(campaign: Campaign, event: Renamed | HandedOver, entry: Entry) -> None:
    character = campaign.characters[event.character]
    campaign.characters[event.character] = with_name_and_player(
        character, entry, campaign.player_names
    )


def _player_renamed(campaign: Campaign, _: PlayerRenamed, entry: Entry) -> None:
    rename_player(campaign.characters, campaign.player_names, entry)


def _retired_or_returned(campaign: Campaign, event: Retired | Returned, _: Entry) -> None:
    campaign.characters[event.character].retired = isinstance(event, Retired)


def _session_held(campaign: Campaign, event: SessionHeld, entry: Entry) -> None:
    players = {}
    campaign.first_session = campaign.first_session or entry.on
    for number in event.characters:
        character = campaign.characters[number]
        character.last_session = (entry.on, event.session)
        players[number] = character.player_id
    campaign.sessions[event.session] = Session(entry.original, entry.on, players, event.guests)
    if campaign.open_months[-1:] != [campaign.month]:
        campaign.open_months.append(campaign.month)


def _closed(campaign: Campaign, _event: Closing, _entry: Entry) -> None:
    campaign.closed_through = campaign.month
    campaign.open_months = []


FOLDS: list[Fold[Campaign]] = [
    Fold(Opened, _opened),
    Fold(RuleSet, _rule_set),
    Fold(Joined, _joined),
    Fold(Renamed, _renamed_or_handed_over),
    Fold(HandedOver, _renamed_or_handed_over),
    Fold(PlayerRenamed, _player_renamed),
    Fold(Retired, _retired_or_returned),
    Fold(Returned, _retired_or_returned),
    Fold(SessionHeld, _session_held),
    Fold(Closing, _closed),
]
