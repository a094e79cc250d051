"""Which of a file's ballots count. Raters' names are used for that, and never stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from plotledger.data.entries import Scores
from plotledger.data.events import CharacterId
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.games.plot.ratings import check_scores
from plotledger.ledger.games.plot.refusals import NoSessionNamed, UnknownRater
from plotledger.ledger.importers.records import Answer, Response
from plotledger.ledger.text.names import folded, same, starting_with
from plotledger.ledger.write.draft import Draft
from plotledger.projections.campaign import Session

PRODUCER = "the Producer"
PRODUCER_NAMES = ("producer", "gm", "the producer", "the gm")
# A session's number, and a character in it.
Subject = tuple[int, CharacterId]
# Each subject's scores, by rater.
Cast = dict[Subject, dict[str, Scores]]


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except NotAllowed as refusal:
        raise refusal.at(where) from None


def _rater(draft: Draft, name: str, session: Session, producer: str | None) -> str:
    """The Producer, a player in the session, or else a guest."""
    if folded(name) in PRODUCER_NAMES or (producer and folded(name) == folded(producer)):
        return PRODUCER
    players = {
        draft.references.characters[who].name: player for who, player in session.players.items()
    }
    players |= {player: player for player in session.players.values()}
    if found := same(name, players):
        return players[found]
    if session.guests:
        return f"guest {folded(name)}"
    if len(matches := {players[each] for each in starting_with(name, players)}) == 1:
        return matches.pop()
    raise UnknownRater(name, sorted({*players.values()}))


class BallotCount:
    def __init__(self, draft: Draft, session: int | None, producer: str | None) -> None:
        self._draft, self._session, self._producer = draft, session, producer
        # Each rater's last answer for each subject, and where it stands.
        self._answers: dict[tuple[Subject, str], tuple[Answer, str]] = {}
        self.skipped = Counter[str]()
        self.incomplete: list[str] = []

    def count(self, responses: Iterable[Response]) -> Cast:
        for response in responses:
            with _at(response.where):
                self._take(response)
        cast: Cast = defaultdict(dict)
        for (subject, rater), (answer, where) in self._answers.items():
            with _at(where):
                if scores := self._valid(subject, rater, answer, where):
                    cast[subject][rater] = scores
        return cast

    def _take(self, response: Response) -> None:
        number = response.session or self._session
        if number is None:
            raise NoSessionNamed()
        if self._session not in (None, number):
            filled = sum(map(any, response.ballots.values()))
            self.skipped[f"not for session {self._session}"] += filled
            return
        rater = _rater(
            self._draft, response.rater, self._draft.references.sessions[number], self._producer
        )
        for name, answer in response.ballots.items():
            try:
                key = (number, self._draft.character(name)), rater
            except NotAllowed:
                # A form may keep a blank row for someone who is not in the ledger.
                if any(answer):
                    raise
                continue
            if key in self._answers and any(self._answers[key][0]):
                self.skipped["an earlier answer by the same rater"] += 1
            self._answers[key] = answer, response.where

    def _valid(self, subject: Subject, rater: str, answer: Answer, where: str) -> Scores | None:
        number, who = subject
        held, name = (
            self._draft.references.sessions[number],
            self._draft.references.characters[who].name,
        )
        given = [score for score in answer if score is not None]
        if not given:
            return None
        if who not in held.players:
            self.skipped[f"{name} was not in session {number}"] += 1
        elif held.players[who] == rater:
            self.skipped["a self-rating"] += 1
        elif len(given) < len(answer):
            self.skipped["only partly filled in"] += 1
            self.incomplete.append(f"{where}, for {name}")
        else:
            check_scores(
                given, self._draft.rules_on(held.on, PlotRules), producer=rater == PRODUCER
            )
            return given[0], given[1], given[2]
        return None
