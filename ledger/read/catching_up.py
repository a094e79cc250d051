"""Whether the GM is catching up on a session that was played on an earlier day."""

from datetime import datetime, timedelta

from plotledger.ledger.read.history import History
from plotledger.ledger.read.sessions import Sessions

# Typing up one session takes less than this.
SITTING = timedelta(hours=6)


def just_back_dated(history: History, sessions: Sessions, now: datetime) -> int | None:
    """The session that was added last, if that was in this sitting and for an earlier day."""
    if not (held := sessions.get(sessions.issued)):
        return None
    added = history.entry(held.entry).recorded_at if held.entry <= history.last else now
    return sessions.issued if now - added < SITTING and held.on < history.day_of(added) else None
