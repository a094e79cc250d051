"""The call to vote. It goes by the book as it is now, since a late call would only mislead."""

from plotledger.data.entries import Entry
from plotledger.data.events import SessionHeld
from plotledger.ledger.api import Ledger
from plotledger.ledger.text.words import listed

# So many fit into one message, whatever the names.
MOST_SESSIONS = 4


def call_to_vote(ledger: Ledger, commit: list[Entry]) -> list[str]:
    """No lines unless the commit added a session that still waits for its ballots."""
    added = {
        each.event.session
        for each in commit
        if isinstance(each.event, SessionHeld) and not each.replaces
    }
    if not added:
        return []
    history = ledger.read_without_scores().history
    sessions = [
        f"session {number} ({end.sessions[number].on})"
        for end in map(history.through, history.latest.open_months)
        for number in ledger.game.open_ballots(end)
        if number in added
    ]
    named = listed(sessions[::-1], most=MOST_SESSIONS)
    return [history.latest.name, "", f"Ballots are open for {named}."] if sessions else []
