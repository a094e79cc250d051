"""Whom a seat may rate, and the commands by which it votes."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from plotledger.data.entries import BALLOT_BOX, Scores
from plotledger.data.events import CharacterId
from plotledger.data.private import Seat, Voter
from plotledger.ledger.games.plot.box.ballot_box import BallotBox
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.voters import PRODUCER
from plotledger.ledger.games.plot.refusals import BoxClosed, BoxWasReset, MonthPaid, NothingToRate
from plotledger.ledger.table.game_table import SeatCommand
from plotledger.ledger.table.refusals import NotYours
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import checked_text, folded, same
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.draft import Draft


def voter_of(seat: Seat, ballots: SessionBallots) -> Voter | None:
    """A seat's voter. It goes by the role, since a guest and a player may share a name."""
    if seat.role == "player":
        voters = ballots.voters.by_id
        return voters[player] if (player := same(seat.identity, voters)) else None
    if seat.role == "guest":
        return folded(seat.name) if seat.session == ballots.number else None
    return PRODUCER


def unrated_by(ballots: SessionBallots, voter: Voter) -> list[CharacterId]:
    guests = ballots.guests_voted()
    if isinstance(voter, str) and voter not in guests and len(guests) >= ballots.session.guests:
        return []
    return ballots.unrated([voter]).get(voter, [])


def is_late_for(ballots: SessionBallots, voter: Voter) -> bool:
    entries = (each.entry for ratings in ballots.ratings.values() for each in ratings)
    return voter != PRODUCER and any(entry.author == BALLOT_BOX for entry in entries)


class CastBallot(SeatCommand, frozen=True, tag="plot.table.cast_ballot"):
    """Put a seat's own ballot into the box."""

    session: int
    scores: Mapping[CharacterId, Scores]
    # The voter has been told that the box was closed.
    late: bool = False
    # How often the box had been reset when the ballot was filled in.
    resets: int = 0
    # The voter has said that no ballot which was stored without a name is theirs.
    another: bool = False
    # Except these characters' ballots, which the voter has said are theirs.
    claimed: Sequence[CharacterId] = ()

    def stage_for(self, draft: Draft, seat: Seat) -> Sequence[Report]:
        box = draft.part(BallotBox)
        ballots = box.ballots(self.session)
        if (voter := voter_of(seat, ballots)) is None:
            raise NotYours()
        if box.is_paid(ballots):
            raise MonthPaid(month_of(ballots.session.on))
        if not ((self.scores or self.claimed) and unrated_by(ballots, voter)):
            raise NothingToRate(self.session)
        if ballots.resets != self.resets:
            raise BoxWasReset(self.session)
        if is_late_for(ballots, voter) and not self.late:
            raise BoxClosed(self.session)
        for who in self.claimed:
            box.claim(ballots, who, voter)
        box.cast(self, ballots, voter, self.scores, another=self.another)
        return ()


class ResetOnce(SeatCommand, frozen=True, tag="plot.table.reset_once"):
    """Reset a box, unless that has been done since the GM was shown it. It may leave no entry."""

    session: int
    resets: int

    def stage_for(self, draft: Draft, seat: Seat) -> Sequence[Report]:
        if seat.role != "gm":
            raise NotYours()
        box = draft.part(BallotBox)
        if box.ballots(self.session).resets != self.resets:
            raise BoxWasReset(self.session)
        reason = self.reason and checked_text(self.reason, "reason")
        box.reset(replace(self, reason=reason), self.session)
        return ()
