"""One session's imported ballots, set against those that the ledger already has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct

from plotledger.data.entries import Ballots, Scores
from plotledger.data.events import CharacterId
from plotledger.data.private import Voter
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots, StoredRating
from plotledger.ledger.games.plot.box.voters import PRODUCER, is_anonymous
from plotledger.ledger.games.plot.imports.problems import Problems
from plotledger.ledger.games.plot.imports.responses import LastAnswers
from plotledger.ledger.games.plot.refusals import (
    BallotsWereTyped,
    MayHaveVoted,
    MayRepeatBallot,
    SomeRatersOnly,
    TooManyPeers,
    WouldLoseBallots,
)

# One character's ballots, by voter.
ScoresByVoter = dict[Voter, Scores]


class PlannedRating(Struct):
    """An entry to write."""

    character: CharacterId
    cast: ScoresByVoter
    replaces: StoredRating | None = None

    @property
    def had(self) -> int:
        """How many ballots the replaced entry holds."""
        return self.replaces.event.producer + self.replaces.event.peers if self.replaces else 0

    @property
    def kept(self) -> int:
        """How many of those it has unchanged."""
        if not (old := self.replaces) or not self.loses_scores:
            return self.had
        kept, stored = 0, _scores_stored(old.ballots)
        for voter, scores in self.cast.items():
            given = _scores_given({voter: scores})
            if (old.unknown_peers or voter in old.voters) and given <= stored:
                kept, stored = kept + 1, stored - given
        return min(kept, self.had)

    @property
    def changes_nothing(self) -> bool:
        old = self.replaces
        if not old or _scores_given(self.cast) != _scores_stored(old.ballots):
            return False
        return old.unknown_peers > 0 or old.voters == self.cast.keys()

    @property
    def loses_scores(self) -> bool:
        return bool(
            self.replaces and _scores_stored(self.replaces.ballots) - _scores_given(self.cast)
        )


def _scores_stored(ballots: Ballots) -> Counter[object]:
    """Scores as they are stored: the Producer's whole, and the peers' only by category."""
    peers = (score for scores in ballots.peers for score in enumerate(scores))
    return Counter(filter(None, (ballots.producer, *peers)))


def _scores_given(cast: ScoresByVoter) -> Counter[object]:
    peers = tuple(scores for voter, scores in cast.items() if voter != PRODUCER)
    return _scores_stored(Ballots("", cast.get(PRODUCER), peers))


def _peer_count(voters: Iterable[Voter]) -> int:
    return len({*voters} - {PRODUCER})


def _take(cast: ScoresByVoter, voters: Iterable[Voter]) -> ScoresByVoter:
    return {voter: cast.pop(voter) for voter in [*voters] if voter in cast}


class Merge:
    """Plans the entries for one session's imported ballots.

    New raters are added. An earlier import is replaced if the files have all of its raters, and the
    files are refused if they have only some. `is_last` is false for a sheet's earlier sessions,
    which a form that is used again merely repeats. `another` says that the new raters have not
    voted, where a ballot with no name leaves that in doubt.
    """

    def __init__(
        self,
        ballots: SessionBallots,
        answers: Mapping[CharacterId, LastAnswers],
        problems: Problems,
        *,
        is_last: bool,
        another: bool,
    ) -> None:
        self.ballots, self._problems, self._is_last = ballots, problems, is_last
        self.already, self.skipped = 0, Counter[str]()
        # The ratings that the files have nothing to do with.
        self.left: list[int] = []
        # Ratings with nameless ballots that the files repeat, and whose those ballots are.
        self.recognised = defaultdict[StoredRating, set[Voter]](set)
        # Imported ratings whose raters the files have only some of, and the files' raters.
        self._partly: list[tuple[StoredRating, set[Voter]]] = []
        self._covered = defaultdict[CharacterId, list[PlannedRating]](list)
        self._new: dict[CharacterId, ScoresByVoter] = {}
        for who in sorted(ballots.session.players):
            self._sort_out(who, answers.get(who, {}))
        self._check_whole_imports()
        self._drop_typed()
        for who in self._new:
            if self._excess(who) > 0:
                self._refuse_excess(who)
            elif not another:
                self._check_newcomers(who, answers.get(who, {}))

    def _sort_out(self, who: CharacterId, answers: LastAnswers) -> None:
        ballots = self.ballots
        cast = self._new[who] = {voter: each for voter, each in answers.items() if each}
        voted = ballots.voted(who)
        typed = (each.voters for each in ballots.ratings[who] if not each.event.imported)
        for voter, scores in _take(cast, ballots.in_box(who).union(*typed)).items():
            # Whether any other ballot is the same must not show.
            is_open = voter == PRODUCER and voter not in ballots.in_box(who)
            if is_open and scores == ballots.producer(who):
                self.already += 1
            else:
                name = ballots.voters.name(voter)
                self.skipped[f"{name} has already voted for session {ballots.number}"] += 1
        # Those with known raters come first, since the rest are known only by what is left over.
        for rating in sorted(ballots.ratings[who], key=lambda each: each.unknown_peers):
            if not (rating.event.imported and self._cover(rating, answers)):
                self.left.append(rating.entry.original)
        for rating in ballots.voided[who]:
            theirs = {*cast} if rating.unknown_peers else rating.voters - voted
            same = {voter: cast[voter] for voter in theirs if voter in cast}
            if rating.event.imported and _scores_given(same) == _scores_stored(rating.ballots):
                self.already += len(_take(cast, theirs))

    def _cover(self, rating: StoredRating, answers: LastAnswers) -> bool:
        """Move an earlier import's raters out of the new ones, and say if there were any."""
        who, cast = rating.event.character, self._new[rating.event.character]
        if rating.unknown_peers:
            theirs = _take(cast, cast if self._is_same_sheet(rating, cast) else ())
        else:
            theirs = _take(cast, rating.voters)
        planned = PlannedRating(who, theirs, rating)
        if not theirs:
            return False
        shrinks = rating.unknown_peers and len(theirs) < planned.had
        if shrinks or (any(map(is_anonymous, rating.voters)) and planned.loses_scores):
            name = self.ballots.characters[who].name
            self._problems.add(WouldLoseBallots(name, self.ballots.number, rating.entry.number))
        elif rating.voters <= answers.keys():
            self._covered[who].append(planned)
        elif self._is_last or _scores_given(theirs) - _scores_stored(rating.ballots):
            self._partly.append((rating, {*answers}))
        else:
            self.already += len(theirs)
        return True

    def _is_same_sheet(self, rating: StoredRating, cast: ScoresByVoter) -> bool:
        """Whether these ballots repeat an import of release 1.0.0, which kept no raters.

        They do if they could not be added to it, or if they hold all of its scores.
        """
        if rating.event.producer:
            return PRODUCER in cast
        has_room = _peer_count(cast) <= self.ballots.free_seats(rating.event.character)
        return not has_room or not _scores_stored(rating.ballots) - _scores_given(cast)

    def _check_whole_imports(self) -> None:
        if self._partly:
            name = self.ballots.voters.name
            present = {name(voter) for each, found in self._partly for voter in each.voters & found}
            absent = {name(voter) for each, found in self._partly for voter in each.voters - found}
            number, entry = self.ballots.number, self._partly[0][0].entry.number
            self._problems.add(SomeRatersOnly(number, sorted(present), sorted(absent), entry))

    def _excess(self, who: CharacterId) -> int:
        """How many more peer ballots a character would have than the session has peers."""
        covered = self._covered[who]
        gained = sum(
            _peer_count(each.cast) - each.replaces.event.peers for each in covered if each.replaces
        )
        return gained + _peer_count(self._new[who]) - self.ballots.free_seats(who)

    def _unnamed(self, who: CharacterId) -> list[StoredRating]:
        """The ratings that stay, and have ballots whose raters are still not known."""
        return [
            each
            for each in self.ballots.unnamed(who)
            if each.entry.original in self.left
            and not 0 < each.unknown_peers <= len(self.recognised.get(each, ()))
        ]

    def _drop_typed(self) -> None:
        """Where there are too many ballots, drop those that match one typed without a name."""
        over = [who for who in self._new if self._excess(who) > 0]
        unclaimed = {
            rating: _scores_stored(rating.ballots)
            for who in (self._new if over else ())
            for rating in self._unnamed(who)
            if rating.unknown_peers
        }
        suspects = [voter for who in over for voter in self._new[who] if voter != PRODUCER]
        for voter in dict.fromkeys(suspects):
            rated = [who for who, cast in self._new.items() if voter in cast and self._unnamed(who)]
            given = {who: _scores_given({voter: self._new[who][voter]}) for who in rated}
            matches = {
                who: rating
                for who in rated
                for rating in self._unnamed(who)
                if given[who] <= unclaimed.get(rating, Counter())
            }
            if len(matches) == len(rated) and any(self._excess(who) > 0 for who in rated):
                for who, rating in matches.items():
                    unclaimed[rating] -= given[who]
                    self.recognised[rating].add(voter)
                    del self._new[who][voter]
                self.already += len(rated)

    def _refuse_excess(self, who: CharacterId) -> None:
        number, session = self.ballots.number, self.ballots.session
        name, count = self.ballots.characters[who].name, session.peers + self._excess(who)
        if unnamed := self._unnamed(who):
            self._problems.add(BallotsWereTyped(name, number, unnamed[0].entry.original))
        else:
            self._problems.add(TooManyPeers(name, number, session.entry, session.peers, count))

    def _check_newcomers(self, who: CharacterId, answers: LastAnswers) -> None:
        """Refuse a new rater who may have voted before, since one of two ballots has no name."""
        ballots, name = self.ballots, self.ballots.characters[who].name
        grown = (each.cast for each in self._covered[who] if len(each.cast) > each.had)
        new = {*self._new[who]}.union(*grown) - ballots.voted(who)
        others = ballots.peer_names(ballots.voted(who) - answers.keys())
        if (raters := ballots.peer_names(new)) and (unnamed := self._unnamed(who)):
            entry = unnamed[0].entry.original
            self._problems.add(MayHaveVoted(raters, name, ballots.number, entry))
        elif others and any(map(is_anonymous, new)):
            self._problems.add(MayRepeatBallot(others, name, ballots.number))

    def plan(self) -> list[PlannedRating]:
        """The entries to write, in order of character so as not to show who answered when."""
        planned = []
        for who, new in self._new.items():
            # Among the others' scores, a late rater's stand out less than in an entry of their own.
            ratings = self._covered[who] or [PlannedRating(who, {})]
            ratings[0].cast |= new
            for each in ratings:
                if each.changes_nothing:
                    self.already += len(each.cast)
                    if each.replaces and each.replaces.unknown_peers:
                        self.recognised[each.replaces].update(each.cast)
                elif each.cast:
                    planned.append(each)
        return planned
