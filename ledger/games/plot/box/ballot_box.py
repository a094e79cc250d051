"""Putting ballots into the box, and turning them into entries.

A ballot written as its own commit would name its voter, by the one character that it leaves out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from plotledger.data.entries import BALLOT_BOX, Ballots, Entry, Scores, new_salt
from plotledger.data.events import CharacterId
from plotledger.data.games.plot import CATEGORIES, Rated
from plotledger.data.private import Voter
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.turnout import Turnout, turnout_of
from plotledger.ledger.games.plot.box.voters import PRODUCER, is_guest
from plotledger.ledger.games.plot.ratings import check_scores
from plotledger.ledger.games.plot.refusals import (
    AlreadyVoted,
    BoxDoesNotFit,
    OwnCharacter,
    ScoreOutOfRange,
    TooManyPeers,
)
from plotledger.ledger.read.players import Players
from plotledger.ledger.refusals import NeedsReason, NotInSession
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import listed
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft, DraftPart


def anonymised(producer: Scores | None, peers: Sequence[Scores]) -> Ballots:
    """Salt the scores, and sort each category so that nothing tells the peers apart."""
    if any(len(scores) != len(CATEGORIES) for scores in (*peers, producer or (0, 0, 0))):
        raise BadValue("A ballot has three scores: Producer's, People's and Network's Choice.")
    categories = [sorted(scores) for scores in zip(*peers, strict=True)]
    return Ballots(new_salt(), producer, tuple(zip(*categories, strict=True)))


def _peers(voters: Iterable[Voter]) -> list[Voter]:
    return sorted({*voters} - {PRODUCER}, key=str)


def _put[T](by_session: dict[int, dict[CharacterId, T]], number: int, who: int, value: T) -> None:
    """Store a value in order of character, since order of arrival would show who voted first."""
    by_session[number] = dict(sorted({**by_session.get(number, {}), who: value}.items()))


class BoxChanges(Report):
    """What a write did to the ballot box, and how each session that it touched now stands."""

    box: list[Turnout]
    # The sessions whose ballots became entries, and those whose ballots were thrown out.
    emptied: list[int]
    reset: list[int]
    dropped_note: bool

    def blocks(self) -> Iterator[Block]:
        if self.reset:
            yield f"The box's ballots for session {listed(self.reset)} are thrown out."
        if self.dropped_note:
            yield "The box keeps no note with a ballot."
        for each in self.box:
            if each.waiting:
                yield f"Ballots for session {each.session} are waiting in the box."
            elif each.session in self.emptied:
                yield f"The box for session {each.session} is emptied into the ledger."
            elif each.session not in self.reset:
                yield f"No ballot is waiting in the box for session {each.session}."
            yield from each.still_to_vote()


class BallotBox(DraftPart):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._touched, self._emptied, self._reset = set[int](), set[int](), set[int]()
        self._dropped_note = False

    def ballots(self, number: int) -> SessionBallots:
        """A session's ballots as they stand. Call it again after adding a rating."""
        draft, known = self.draft, self.draft.references
        return SessionBallots(
            number, known.sessions[number], Players(known), draft.versions, draft.private
        )

    def open_sessions(self) -> list[int]:
        """The sessions with ballots waiting, by date. A voided session is left out."""
        sessions = self.draft.references.sessions
        held = filter(sessions.get, self.draft.private.box)
        return sorted(held, key=lambda number: (sessions[number].on, number))

    def record(self, entry: Entry, voters: Iterable[Voter]) -> None:
        """Remember who voted in a staged rating."""
        if peers := _peers(voters):
            self.draft.private.register.counted[entry.number] = peers

    def cast(
        self,
        command: Command,
        ballots: SessionBallots,
        voter: Voter,
        given: Mapping[CharacterId, Scores],
    ) -> None:
        number, private = ballots.number, self.draft.private
        rules = self.draft.rules_on(ballots.session.on, PlotRules)
        _check_fits(ballots, rules)
        self._dropped_note |= bool(command.note)
        for who, scores in given.items():
            name, rater = ballots.characters[who].name, ballots.voters.name(voter)
            if who not in ballots.session.players:
                raise NotInSession(name, number)
            if ballots.voters.owner[who] == voter:
                raise OwnCharacter(rater, name)
            if voter in ballots.voted(who):
                raise AlreadyVoted(rater, name, number, _entry_with(ballots, who, voter))
            had = ballots.waiting(who)
            if voter == PRODUCER:
                merged = anonymised(scores, had.peers)
            else:
                merged = anonymised(had.producer, (*had.peers, scores))
                _put(private.register.waiting, number, who, _peers({*ballots.in_box(who), voter}))
            check_scores(scores, rules, producer=voter == PRODUCER)
            _put(private.box, number, who, replace(merged, salt=""))
            _check_seats(ballots, who)
        self._touched.add(number)
        # No close is coming that would empty the box of a month that is already paid.
        if ballots.is_complete or self.is_paid(ballots):
            self.empty(command, number)

    def reconcile(self, command: Command, number: int) -> None:
        """Check newly staged ratings against the box, and empty it if no ballot is missing."""
        if number not in self.draft.private.box:
            return
        ballots = self.ballots(number)
        for who in ballots.session.players:
            if ballots.waiting(who).producer and _entry_with(ballots, who, PRODUCER):
                name = ballots.characters[who].name
                raise AlreadyVoted(ballots.voters.name(PRODUCER), name, number, 0)
            _check_seats(ballots, who)
        if ballots.is_complete:
            self.empty(command, number)

    def is_paid(self, ballots: SessionBallots) -> bool:
        """Whether the month is closed. Receipts then name no voter, as they may be posted."""
        return month_of(ballots.session.on) <= self.draft.references.closed_through

    def empty(self, command: Command, number: int) -> None:
        ballots, draft = self.ballots(number), self.draft
        _check_fits(ballots, draft.rules_on(ballots.session.on, PlotRules))
        reason = command.reason if self.is_paid(ballots) else ""
        command = replace(command, replaces=None, note=None, reason=reason)
        for who, scores in draft.private.box.get(number, {}).items():
            # Someone who was taken out of the session has no rating to count.
            if who not in ballots.session.players:
                continue
            event = Rated(who, number, scores.producer is not None, len(scores.peers))
            salted = anonymised(scores.producer, scores.peers)
            entry = draft.add(command, event, on=ballots.session.on, secret=salted)
            draft.amend(replace(entry, author=BALLOT_BOX))
            self.record(entry, ballots.in_box(who))
        self._clear(number, self._emptied)

    def reset(self, command: Command, number: int) -> None:
        draft = self.draft
        self._clear(number, self._reset)
        # A voided session's box can be thrown out too.
        if number in self._reset and not draft.references.sessions.get(number):
            return
        ballots = self.ballots(number)
        for rating in (each for ratings in ballots.ratings.values() for each in ratings):
            if draft.entry(rating.entry.original).author == BALLOT_BOX:
                if not command.reason:
                    raise NeedsReason("Throwing out ballots that have become entries")
                draft.void(command, rating.entry)
                self._reset.add(number)
        if number in self._reset:
            draft.private.register.resets[number] = ballots.resets + 1

    def _clear(self, number: int, done: set[int]) -> None:
        self._touched.add(number)
        if self.draft.private.box.pop(number, None):
            self.draft.private.register.waiting.pop(number, None)
            done.add(number)

    def findings(self) -> list[Report]:
        held = map(self.ballots, filter(self.draft.references.sessions.get, sorted(self._touched)))
        box = [turnout_of(ballots) for ballots in held if not self.is_paid(ballots)]
        changes = BoxChanges(box, sorted(self._emptied), sorted(self._reset), self._dropped_note)
        return [changes] if self._touched else []


def _entry_with(ballots: SessionBallots, who: CharacterId, voter: Voter) -> int:
    """The rating that holds a voter's ballot, or 0."""
    return next((each.entry.original for each in ballots.ratings[who] if voter in each.voters), 0)


def _check_fits(ballots: SessionBallots, rules: PlotRules) -> None:
    """The session or the rules may have been corrected since the ballots were cast."""
    cast, allowed = ballots.session.players, {PRODUCER, *ballots.voters.players.values()}
    others = set[Voter]().union(*map(ballots.in_box, cast)) - allowed
    if len(others) > ballots.session.guests or not all(map(is_guest, others)):
        raise BoxDoesNotFit(ballots.number)
    for who in cast:
        waiting = ballots.waiting(who)
        if waiting.peers and ballots.free_seats(who) < 0:
            raise BoxDoesNotFit(ballots.number)
        try:
            for scores in filter(None, (waiting.producer, *waiting.peers)):
                check_scores(scores, rules, producer=scores is waiting.producer)
        except ScoreOutOfRange:
            raise BoxDoesNotFit(ballots.number) from None


def _check_seats(ballots: SessionBallots, who: CharacterId) -> None:
    if (free := ballots.free_seats(who)) < 0:
        name, session = ballots.characters[who].name, ballots.session
        raise TooManyPeers(name, ballots.number, session.entry, session.peers, session.peers - free)
