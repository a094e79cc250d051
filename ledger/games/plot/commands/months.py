"""What a month's payout is made from, and the close that pays it."""

import os
from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from plotledger.data.entries import Ballots, Scores
from plotledger.data.games.plot import CATEGORIES, MonthClosed, Quotable, Quoted, Rated
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plot.refusals import (
    AlreadyClosed,
    ClosesAnotherMonth,
    MonthNotOver,
    NoBallot,
)
from plotledger.ledger.refusals import NoSession
from plotledger.ledger.text.dates import checked_month, last_day, month_of
from plotledger.ledger.text.names import checked_text
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft

SALT_SIZE = 16


def anonymous(producer: Scores | None, peers: Sequence[Scores]) -> Ballots:
    """Salt the scores, and sort each category so that nothing tells the peers apart."""
    if any(len(scores) != len(CATEGORIES) for scores in (*peers, producer or (0, 0, 0))):
        raise BadValue("A ballot has three scores: Producer's, People's and Network's Choice.")
    categories = [sorted(scores) for scores in zip(*peers, strict=True)]
    return Ballots(os.urandom(SALT_SIZE).hex(), producer, tuple(zip(*categories, strict=True)))


class Rate(CommandWithOptions, frozen=True, tag="plot.rate"):
    """Record ballots for a character in a session. Rating again adds peers."""

    character: str
    # None is the character's latest.
    session: int | None = None
    producer: Scores | UnsetType | None = UNSET
    # In a correction these take the place of all the old ones, which are nobody's in particular.
    peers: Sequence[Scores] | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        who, sessions = draft.character(self.character), draft.references.sessions
        old, entry = draft.kept(self, Rated(who, 0, producer=False, peers=0)), draft.replaced(self)
        had = (entry and entry.ballots) or Ballots("")
        producer = given(self.producer, had.producer if old.producer else None)
        peers = given(self.peers, had.peers if old.peers else ())
        if not producer and not peers:
            raise NoBallot()
        session = old.session or sessions.latest(who) if self.session is None else self.session
        if session is None:
            raise NoSession(draft.references.characters[who].name)
        event = Rated(who, session, producer is not None, len(peers))
        draft.add(self, event, on=sessions[session].on, ballots=anonymous(producer, peers))


class Award(CommandWithOptions, frozen=True, tag="plot.award"):
    """Note a quotable line, to be paid at the month's close."""

    character: str
    award: Quotable
    # What was said.
    quote: str | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, Quoted(0, self.award))
        quote = checked_text(given(self.quote, old.quote), "quote")
        draft.add(self, Quoted(draft.character(self.character), self.award, quote))


class CloseMonth(Command, frozen=True, tag="plot.close_month"):
    """Pay out a month that is over, such as "2026-03"."""

    month: str
    # Who won Random Choice at the table. With None, the program draws.
    random_choice: str | None = None

    def stage(self, draft: Draft) -> None:
        month, old, known = checked_month(self.month), draft.replaced(self), draft.references
        winner = draft.character(self.random_choice) if self.random_choice else 0
        if month >= month_of(draft.stamp.today):
            raise MonthNotOver(month)
        if old and isinstance(old.event, MonthClosed):
            if month_of(old.on) != month:
                raise ClosesAnotherMonth(old.original, month_of(old.on), month)
            winner = winner or old.event.random_choice
        elif month <= known.closed_through and month not in known.reopened:
            raise AlreadyClosed(month)
        draft.add(self, MonthClosed(winner), on=last_day(month))
