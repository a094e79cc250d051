"""Ballots: typed together as entries, or cast one by one into the box."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import Ballots, Scores
from plotledger.data.games.plot import Rated
from plotledger.data.private import Voter
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plot.box.ballot_box import BallotBox, anonymised
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.voters import PRODUCER
from plotledger.ledger.games.plot.refusals import (
    NoBallot,
    NotOneBallot,
    SeveralBoxes,
    UnknownVoter,
    WrongSide,
)
from plotledger.ledger.refusals import NoSession
from plotledger.ledger.text.names import checked_name, folded
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft


def _voter(draft: Draft, command: Command, name: str, ballots: SessionBallots) -> Voter:
    """The voter of this name. An unknown name is a guest, unless it is nearly a voter's."""
    name = checked_name(name, "rater")
    voter = ballots.voters.named(name, draft.private.register.nicknames)
    if isinstance(voter, int):
        return voter
    guests = ballots.guests_voted()
    if folded(name) in guests:
        return folded(name)
    near = None if voter else ballots.voters.near(name)
    has_seat = len(guests) < ballots.session.guests
    if not has_seat or (near and not command.new):
        raise UnknownVoter(name, ballots.number, list(ballots.voters.players), near, has_seat)
    return folded(name)


def _check_not_replacing(command: Command) -> None:
    if command.replaces is not None:
        raise BadValue("The ballot box takes no corrections. Correct the rating's entry instead.")


class Vote(Command, frozen=True, tag="plot.vote"):
    """Put one voter's ballot into the box, where it is final. Its note is not kept."""

    # A player, their character, a guest, or Producer.
    voter: str
    # By character.
    ballots: Mapping[str, Scores]
    # None is the latest.
    session: int | None = None
    # No ballot that was stored without a name is this voter's.
    another: bool = False

    def stage(self, draft: Draft) -> None:
        _check_not_replacing(self)
        number = draft.references.sessions.chosen(self.session)
        scores = {draft.character(name): each for name, each in self.ballots.items()}
        if not scores or len(scores) < len(self.ballots):
            raise BadValue("Name each character on the ballot, once.")
        box = draft.part(BallotBox)
        ballots = box.ballots(number)
        voter = _voter(draft, self, self.voter, ballots)
        box.cast(self, ballots, voter, scores, another=self.another)


class Rate(CommandWithOptions, frozen=True, tag="plot.rate"):
    """Record ballots for a character in a session. Rating again adds peers."""

    character: str
    # None is the character's latest.
    session: int | None = None
    producer: Scores | UnsetType | None = UNSET
    # In a correction these take the place of all the old ones, which are nobody's in particular.
    peers: Sequence[Scores] | UnsetType = UNSET
    # Whose the one ballot is. It then waits in the box, as with `Vote`.
    by: str | None = None
    # Its peers have not voted yet, though the ledger cannot tell because a name is missing.
    another: bool = False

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
        if self.by is not None:
            self._vote(draft, self.by, who, session, [*filter(None, [producer]), *peers])
            return
        box, secret = draft.part(BallotBox), anonymised(producer, peers)
        if peers and not (self.another or entry):
            box.check_nameless(session, who, peers)
        event = Rated(who, session, producer is not None, len(peers))
        draft.add(self, event, on=sessions[session].on, secret=secret)
        box.reconcile(self, session)

    def _vote(self, draft: Draft, name: str, who: int, number: int, cast: list[Scores]) -> None:
        _check_not_replacing(self)
        if len(cast) > 1:
            raise NotOneBallot()
        box, is_producers = draft.part(BallotBox), bool(given(self.producer, None))
        ballots = box.ballots(number)
        if not is_producers:
            voter = _voter(draft, self, name, ballots)
        else:
            # The ledger does not know the GM's own name, so any will do that is no other voter's.
            nicknames = draft.private.register.nicknames
            voter = ballots.voters.named(name, nicknames) or PRODUCER
        if (voter == PRODUCER) != is_producers:
            raise WrongSide(name, voter == PRODUCER)
        box.cast(self, ballots, voter, {who: cast[0]}, another=self.another)


class BoxCommand(Command, frozen=True):
    """What closing and resetting the box share."""

    # None is the one that has ballots waiting, or the latest if none has.
    session: int | None = None

    def _number(self, draft: Draft) -> int:
        _check_not_replacing(self)
        if self.session is not None:
            return self.session
        if len(waiting := draft.part(BallotBox).open_sessions()) > 1:
            raise SeveralBoxes(waiting)
        return waiting[0] if waiting else draft.references.sessions.chosen(None)


class CloseBox(BoxCommand, frozen=True, tag="plot.close_box"):
    """Turn a session's waiting ballots into entries. A later one still adds to them."""

    def stage(self, draft: Draft) -> None:
        draft.part(BallotBox).empty(self, self._number(draft))


class ResetBox(BoxCommand, frozen=True, tag="plot.reset_box"):
    """Throw out the ballots that went into a session's box, so that their voters vote again.

    Any that have become entries are voided, which needs a reason.
    """

    def stage(self, draft: Draft) -> None:
        draft.part(BallotBox).reset(self, number := self._number(draft))
        # Only an entry can keep a key, so the session is entered again as it stands.
        if draft.key and not draft.staged and (held := draft.references.sessions.get(number)):
            live = draft.versions_of(held.entry)[-1]
            draft.reinstate(replace(self, reason="Its ballot box was reset"), live)
