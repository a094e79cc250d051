"""All that has been cast for one session, in entries and in the box."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from plotledger.data.entries import Ballots, Entry, Scores
from plotledger.data.events import CharacterId, Voided
from plotledger.data.games.plot import Rated
from plotledger.data.private import Voter
from plotledger.ledger.games.plot.box.voters import PRODUCER, Voters, is_anonymous, is_guest
from plotledger.ledger.read.lookup import Versions
from plotledger.ledger.read.players import Players
from plotledger.ledger.store.private import PrivateRecords
from plotledger.ledger.text.dates import month_of
from plotledger.projections.campaign import Session

# No more guests than this are listed.
MOST_GUESTS = 100


class StoredRating(Struct, frozen=True):
    """A rating entry, and who is known to have voted in it."""

    entry: Entry
    event: Rated
    voters: frozenset[Voter]

    @property
    def ballots(self) -> Ballots:
        assert self.entry.ballots
        return self.entry.ballots

    @property
    def unknown_peers(self) -> int:
        """How many ballots have no known voter: typed without a name, or imported by 1.0.0."""
        return max(0, self.event.peers - len(self.voters - {PRODUCER}))

    @property
    def has_unnamed(self) -> bool:
        return self.unknown_peers > 0 or any(map(is_anonymous, self.voters))

    def holds(self, scores: Sequence[int | None], *, producer: bool = False) -> bool:
        """Whether a ballot may be one of these. The peers' scores are known only by category."""
        if producer:
            return scores == self.ballots.producer
        peers = self.ballots.peers
        return all(any(each[at] == score for each in peers) for at, score in enumerate(scores))


def _peers_in(versions: list[Entry], counted: Mapping[int, list[Voter]]) -> list[Voter]:
    """The peers who voted in a rating. A typed correction keeps those of the version before."""
    while versions:
        # A version that was moved or brought back has the very ballots of an earlier one.
        marks = [each.ballots or each.digest for each in versions]
        first = versions[marks.index(marks[-1])]
        if first.number in counted:
            return counted[first.number]
        versions = versions[: versions.index(first)]
    return []


class SessionBallots:
    """A session's ballots, worked out from live entries so that an undo frees its voters."""

    def __init__(
        self,
        number: int,
        session: Session,
        players: Players,
        versions: Versions,
        private: PrivateRecords,
    ) -> None:
        self.number, self.session, self.characters = number, session, players.characters
        self.voters, self._private = Voters(session, players, self.guests_voted), private
        self.ratings = defaultdict[CharacterId, list[StoredRating]](list)
        # The ratings that were voided on purpose, and not by undoing their commit.
        self.voided = defaultdict[CharacterId, list[StoredRating]](list)
        for original in sorted(versions.of_session(number, month_of(session.on))):
            history = versions.of(original)
            rated = [each for each in history if isinstance(each.event, Rated)]
            last, event = history[-1].event, rated[-1].event
            assert isinstance(event, Rated)
            if event.session == number and last in (event, Voided()):
                peers = _peers_in(rated, private.register.counted) if event.peers else []
                voters = frozenset([*map(self.voters.current, peers), *[PRODUCER] * event.producer])
                found = self.ratings if last == event else self.voided
                found[event.character].append(StoredRating(rated[-1], event, voters))

    @property
    def resets(self) -> int:
        return self._private.register.resets.get(self.number, 0)

    def waiting(self, who: CharacterId) -> Ballots:
        return self._private.box.get(self.number, {}).get(who, Ballots(""))

    def in_box(self, who: CharacterId) -> set[Voter]:
        peers = self._private.register.waiting.get(self.number, {}).get(who, ())
        producer = [PRODUCER] if self.waiting(who).producer else []
        return {*map(self.voters.current, peers), *producer}

    def voted(self, who: CharacterId) -> set[Voter]:
        """Everyone who is known to have rated a character."""
        return self.in_box(who).union(*(each.voters for each in self.ratings[who]))

    def anyone_voted(self) -> set[Voter]:
        return set[Voter]().union(*map(self.voted, self.session.players))

    def guests_voted(self) -> set[Voter]:
        return set(filter(is_guest, self.anyone_voted()))

    def producer(self, who: CharacterId) -> Scores | None:
        cast = (self.waiting(who), *(each.ballots for each in self.ratings[who]))
        return next((each.producer for each in cast if each.producer), None)

    def free_seats(self, who: CharacterId) -> int:
        """How many more peers can rate a character."""
        counted = sum(each.event.peers for each in self.ratings[who])
        return self.session.peers - counted - len(self.waiting(who).peers)

    def unnamed(self, who: CharacterId) -> list[StoredRating]:
        """A character's ratings that have a ballot with no name."""
        return [each for each in self.ratings[who] if each.has_unnamed]

    def imported(self, who: CharacterId, voter: Voter) -> StoredRating | None:
        """The imported rating that is known to have a voter's ballot for a character."""
        found = (each for each in self.ratings[who] if each.event.imported)
        return next((each for each in found if voter in each.voters), None)

    def peer_names(self, voters: Iterable[Voter]) -> list[str]:
        return sorted({self.voters.name(each) for each in voters if each != PRODUCER})

    @property
    def is_complete(self) -> bool:
        cast = self.session.players
        return all(self.free_seats(who) <= 0 and PRODUCER in self.voted(who) for who in cast)

    def _expected(self) -> Iterator[Voter]:
        guests = sorted(self.guests_voted(), key=str)
        seats = min(self.session.guests, MOST_GUESTS)
        labels = (f"guest {seat + 1}" for seat in range(seats))
        yield from (PRODUCER, *self.voters.players.values(), *guests)
        yield from [each for each in labels if each not in guests][: max(0, seats - len(guests))]

    def unrated(self, voters: Iterable[Voter] = ()) -> dict[Voter, list[CharacterId]]:
        """Whom these voters, by default all, have yet to rate. A nameless ballot may be theirs."""
        found: dict[Voter, list[CharacterId]] = {each: [] for each in voters or self._expected()}
        for who in self.session.players:
            done, is_full = {*self.voted(who), self.voters.owner[who]}, self.free_seats(who) <= 0
            for voter, unrated in found.items():
                if voter not in done and (voter == PRODUCER or not is_full):
                    unrated.append(who)
        return {voter: unrated for voter, unrated in found.items() if unrated}
