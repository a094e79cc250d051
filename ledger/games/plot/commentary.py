"""Which character takes the Commentary that is awarded to a player."""

from datetime import date

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Quoted
from plotledger.ledger.games.plot.refusals import NoneHasPlayed
from plotledger.ledger.read.players import Players
from plotledger.ledger.text.dates import last_day, month_of
from plotledger.ledger.text.names import same
from plotledger.ledger.write.draft import Draft


def _played(draft: Draft, day: date) -> list[CharacterId]:
    """Who played in a day's month, from the nearest session to the furthest."""
    days = [day.replace(day=each + 1) for each in range(last_day(month_of(day)).day)]
    # A line is more likely to be from a past session than from a coming one.
    days.sort(key=lambda each: (each > day, abs(each - day)))
    sessions = (held for each in days for held in draft.references.sessions.held_on(each).values())
    return [who for held in sessions for who in held.players]


def _commented(draft: Draft, day: date, corrected: int) -> list[CharacterId]:
    """Who has Commentary in a day's month already, in the order of play."""
    entries = sorted(draft.versions.latest_in(month_of(day)), key=lambda e: (e.on, e.original))
    quotes = (each.event for each in entries if each.original != corrected)
    return [q.character for q in quotes if isinstance(q, Quoted) and q.award == "commentary"]


def commentator(draft: Draft, name: str, day: date, corrected: int) -> CharacterId:
    """The character of this name, or the one of this player's whom the close will pay.

    `corrected` is the entry that the award replaces, or 0.
    """
    cast, players = draft.references.characters, Players(draft.references)
    # The close goes by who has each character at the month's end.
    player, end = players.known_as(name), last_day(month_of(day))
    own = [who for who, each in cast.items() if player and each.player_on(end) == player]
    if not (player and own) or same(name, [each.name for each in cast.values()]):
        return draft.character(name)
    if played := [who for who in _played(draft, day) if who in own]:
        # Only a player's first entry is paid, so a later one goes to the same character.
        return next(who for who in (*_commented(draft, day, corrected), *played) if who in played)
    if len(own := players.characters_of(name, end)) > 1:
        names = [cast[who].name for who in own]
        raise NoneHasPlayed(players.names.now(player), names, month_of(day))
    return own[0]
