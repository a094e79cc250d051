"""Putting ballots into the box, and turning them into entries.

A ballot written as its own commit would name its voter, by the one character that it leaves out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from plotledger.data.entries import BALLOT_BOX, Ballots, Entry, Scores, new_salt
from plotledger.data.events import CharacterId, HandedOver, Joined, RuleSet, SessionHeld
from plotledger.data.games.plot import CATEGORIES, Rated
from plotledger.data.private import Voter
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots, StoredRating
from plotledger.ledger.games.plot.box.turnout import Turnout, turnout_of
from plotledger.ledger.games.plot.box.voters import PRODUCER, is_guest
from plotledger.ledger.games.plot.ratings import check_scores, sorted_by_category
from plotledger.ledger.games.plot.refusals import (
    AlreadyVoted,
    BoxDoesNotFit,
    BoxWouldNotFit,
    MayHaveVoted,
    MayRepeatBallot,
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
from plotledger.ledger.write.draft import Draft, DraftPart, Staged


def anonymised(producer: Scores | None, peers: Sequence[Scores]) -> Ballots:
    """Salt the scores, and sort each category so that nothing tells the peers apart."""
    if any(len(scores) != len(CATEGORIES) for scores in (*peers, producer or (0, 0, 0))):
        raise BadValue("A ballot has three scores: Producer's, People's and Network's Choice.")
    return Ballots(new_salt(), producer, sorted_by_category(peers))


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


class LateBallot(Report):
    """A warning that one voter's ballot comes after its month was paid."""

    late_ballot: bool = True

    def blocks(self) -> Iterator[Block]:
        yield (
            "A late ballot is not secret: every player can work out whose it is, and see which "
            "way it moves the payout."
        )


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

    def recognise(self, rating: StoredRating, voters: Iterable[Voter]) -> None:
        """Remember whose a stored rating's nameless ballots have turned out to be."""
        versions = self.draft.versions_of(rating.entry.number)
        first = next(each for each in versions if each.ballots == rating.ballots)
        self.record(first, {*rating.voters, *voters})

    def claim(self, ballots: SessionBallots, who: CharacterId, voter: Voter) -> None:
        """Take a voter's word that a character's ballot with no name is theirs."""
        rating = next((each for each in ballots.unnamed(who) if each.unknown_peers), None)
        if rating and who in ballots.unrated([voter]).get(voter, ()):
            self.recognise(rating, [voter])

    def cast(
        self,
        command: Command,
        ballots: SessionBallots,
        voter: Voter,
        given: Mapping[CharacterId, Scores],
        *,
        another: bool,
    ) -> None:
        """`another` says that no ballot which was stored without a name is this voter's."""
        number, private = ballots.number, self.draft.private
        rules = self.draft.rules_on(ballots.session.on, PlotRules)
        if not self.fits(ballots):
            raise BoxDoesNotFit(number)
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
            if voter != PRODUCER and not another and (unnamed := ballots.unnamed(who)):
                raise MayHaveVoted([rater], name, number, unnamed[0].entry.original)
        self._touched.add(number)
        # No close is coming that would empty the box of a month that is already paid.
        if ballots.is_complete or self.is_paid(ballots):
            self.empty(command, number)

    def check_nameless(self, number: int, who: CharacterId, peers: Sequence[Scores]) -> None:
        """Refuse ballots that are typed with no name, if they may repeat a known voter's."""
        ballots = self.ballots(number)
        voters = ballots.in_box(who)
        for rating in ballots.ratings[who]:
            # The GM may not know who has used the box, but has seen what was imported.
            if not rating.event.imported or any(map(rating.holds, peers)):
                voters |= rating.voters
        # Too many ballots have a refusal of their own.
        if len(peers) <= ballots.free_seats(who) and (raters := ballots.peer_names(voters)):
            raise MayRepeatBallot(raters, ballots.characters[who].name, number)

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

    def fits(self, ballots: SessionBallots) -> bool:
        """Whether the waiting ballots could become entries, as the session and the rules stand."""
        rules = self.draft.rules_on(ballots.session.on, PlotRules)
        cast, allowed = ballots.session.players, {PRODUCER, *ballots.voters.players.values()}
        others = set[Voter]().union(*map(ballots.in_box, cast)) - allowed
        if len(others) > ballots.session.guests or not all(map(is_guest, others)):
            return False
        # A handover that is staged can give one player two characters, which takes a seat away.
        lost = len({*cast.values()}) - len(ballots.voters.by_id)
        for who in cast:
            waiting = ballots.waiting(who)
            if waiting.peers and ballots.free_seats(who) < lost:
                return False
            try:
                for scores in filter(None, (waiting.producer, *waiting.peers)):
                    check_scores(scores, rules, producer=scores is waiting.producer)
            except ScoreOutOfRange:
                return False
        return True

    def empty(self, command: Command, number: int) -> None:
        ballots, draft = self.ballots(number), self.draft
        if not self.fits(ballots):
            raise BoxDoesNotFit(number)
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
        # On PostgreSQL, release 1.0.0 can void a session without seeing its box.
        if number in self._reset and not draft.references.sessions.get(number):
            return
        ballots = self.ballots(number)
        for rating in (each for ratings in ballots.ratings.values() for each in ratings):
            if draft.entry(rating.entry.original).author == BALLOT_BOX:
                if not command.reason:
                    raise NeedsReason("Throwing out ballots that have become entries")
                draft.void(command, rating.entry)
                self._reset.add(number)
        # With a site an empty box counts too, since its form could be sent again after a vote.
        if number in self._reset or draft.private.stored.seats:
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
        found: list[Report] = [changes] if self._touched else []
        return (
            [*found, LateBallot()] if any(map(self._is_lone_and_late, self.draft.staged)) else found
        )

    def _is_lone_and_late(self, line: Staged) -> bool:
        """Whether it adds one peer's ballot to a session that has been paid for."""
        event, stored = line.entry.event, self.draft.history.latest
        if not isinstance(event, Rated) or event.session > stored.sessions_issued:
            return False
        old = line.replaced and line.replaced.event
        had = old.peers if isinstance(old, Rated) else 0
        return event.peers == had + 1 and month_of(line.entry.on) <= stored.closed_through


def _narrows_scores(draft: Draft, number: int) -> bool:
    """It does not look at the waiting scores, since a dry run's refusal would then tell them."""
    if not draft.private.stored.box:
        return False
    before = draft.history.at(day := draft.references.sessions[number].on).rule_table
    assert isinstance(before, PlotRules)
    old, new = before.ratings, draft.rules_on(day, PlotRules).ratings
    pairs = (old.peer_range, new.peer_range), (old.producer_range, new.producer_range)
    return any(now[0] > was[0] or now[1] < was[1] for was, now in pairs)


def check_box_still_fits(draft: Draft) -> None:
    """Refuse a change that would leave a ballot in the box which could never be counted."""

    def matters(line: Staged) -> bool:
        events = (each.event for each in (line.entry, line.replaced) if each)
        kinds = SessionHeld | RuleSet | Joined | HandedOver
        return line.reinstated or any(isinstance(each, kinds) for each in events)

    if any(map(matters, draft.staged)):
        box = draft.part(BallotBox)
        for number in draft.private.box:
            held = draft.references.sessions.get(number)
            if not held or _narrows_scores(draft, number) or not box.fits(box.ballots(number)):
                raise BoxWouldNotFit(number)


def _entry_with(ballots: SessionBallots, who: CharacterId, voter: Voter) -> int:
    """The rating that holds a voter's ballot, or 0."""
    return next((each.entry.original for each in ballots.ratings[who] if voter in each.voters), 0)


def _check_seats(ballots: SessionBallots, who: CharacterId) -> None:
    if (free := ballots.free_seats(who)) < 0:
        name, session = ballots.characters[who].name, ballots.session
        raise TooManyPeers(name, ballots.number, session.entry, session.peers, session.peers - free)
