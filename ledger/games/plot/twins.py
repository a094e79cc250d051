"""Twins: two records of what may be one die."""

from collections.abc import Mapping
from datetime import date

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Feat, Rolled
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.campaign import Character


def throw_of(
    die: Entry, characters: Mapping[CharacterId, Character]
) -> tuple[str | None, date, int]:
    """The player, day and face, which twins share."""
    assert isinstance(die.event, Feat)
    character = characters.get(die.event.character)
    return character.player_on(die.on) if character else None, die.on, die.event.natural


def imported_twin(commit: Commit) -> int | None:
    """An unused imported roll that could be the die of a paid feat just typed."""
    typed, characters = commit.entries[0], commit.campaign.characters
    if not (isinstance(feat := typed.event, Feat) and feat.price) or feat.drawn or feat.source:
        return None
    wanted = throw_of(typed, characters)
    for entry in commit.history.timeline(typed.on, month_of(typed.on)):
        unused = isinstance(entry.event, Rolled) and entry.event.source and not entry.event.spend
        if unused and throw_of(entry, characters) == wanted:
            return entry.original
    return None
