"""Answers that came late, and so could count for the wrong session, or for two."""

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Rated
from plotledger.data.private import PUBLIC_REASON, Voter
from plotledger.ledger.games.plot.box.ballot_box import BallotBox, anonymised
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots, StoredRating
from plotledger.ledger.games.plot.box.voters import PRODUCER
from plotledger.ledger.games.plot.imports.problems import Problems
from plotledger.ledger.games.plot.imports.raters import Row
from plotledger.ledger.games.plot.imports.responses import NEXT_SESSION
from plotledger.ledger.games.plot.imports.timestamps import late_key
from plotledger.ledger.games.plot.refusals import CountedElsewhere, MayBeForNextSession
from plotledger.ledger.importers.records import Answer
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft


def _is_stored(ballots: SessionBallots, who: CharacterId, voter: Voter, answer: Answer) -> bool:
    """Whether an earlier import seems to have taken this ballot, even if it was then voided."""
    return any(
        each.event.imported
        and (voter in each.voters or each.unknown_peers)
        and each.holds(answer, producer=voter == PRODUCER)
        for each in (*ballots.ratings[who], *ballots.voided[who])
    )


class LateAnswers:
    """`wanted` is the session that the GM named, and `meant` says that late answers are for it."""

    def __init__(
        self, draft: Draft, command: Command, problems: Problems, wanted: int | None, *, meant: bool
    ) -> None:
        self._draft, self._command, self._problems = draft, command, problems
        self._box, self._wanted, self._meant = draft.part(BallotBox), wanted, meant
        # The ballots to take out of a later session, by its number, the character and the voter.
        self._moving: dict[tuple[int, CharacterId, Voter], Answer] = {}

    def check(self, ballots: SessionBallots, rows: list[Row]) -> None:
        """Look at a session's rows, once their voters are known."""
        if ballots.number == self._draft.references.sessions.latest():
            self._check_latest(ballots, rows)
        for row in rows:
            for number in row.later:
                self._find_in(self._box.ballots(number), row)

    def _check_latest(self, ballots: SessionBallots, rows: list[Row]) -> None:
        """Doubt what is changed on a later day, and what is new when a week has nearly passed."""
        played = ballots.session.on
        answers: dict[tuple[CharacterId, Voter], list[Row]] = {}
        for row in rows:
            for who in row.answers.keys() & ballots.session.players:
                if row.voter is not None and row.voter != ballots.voters.owner[who]:
                    answers.setdefault((who, row.voter), []).append(row)
        for (who, voter), own in answers.items():
            last, days = own[-1], own[-1].days_after(played)
            answer = last.answers[who]
            if days <= 0 or None in answer or _is_stored(ballots, who, voter, answer):
                continue
            overwrites, is_overdue = bool(ballots.imported(who, voter)), days >= NEXT_SESSION
            changes = overwrites or own[0].days_after(played) < days
            # A GM who has named the session is asked only where both signs point elsewhere.
            in_doubt = (overwrites and is_overdue) if self._wanted else (changes or is_overdue)
            if in_doubt and not self._meant:
                self._problems.add(MayBeForNextSession(ballots.number, played), last.response)
            elif self._meant or (self._wanted and not changes):
                # It must not count again once the next session is recorded.
                late = self._draft.private.register.late
                late[late_key(last.response, last.time)] = ballots.number

    def _find_in(self, later: SessionBallots, row: Row) -> None:
        """Note a row's ballots, if an earlier import took it for the later session."""
        if row.voter is None:
            return
        voter = later.voters.current(row.voter)
        theirs = {who: each for who, each in row.answers.items() if later.imported(who, voter)}
        if theirs and all(_is_stored(later, who, voter, each) for who, each in theirs.items()):
            self._moving |= {(later.number, who, voter): each for who, each in theirs.items()}
            if not self._meant:
                self._problems.add(CountedElsewhere(later.number), row.response)

    def move(self) -> list[int]:
        """Take those ballots out of the later sessions, and return the sessions' numbers."""
        for (number, who, voter), answer in sorted(self._moving.items(), key=lambda x: x[0][:2]):
            if rating := self._box.ballots(number).imported(who, voter):
                self._take_out(rating, voter, answer)
        return sorted({number for number, *_ in self._moving})

    def _take_out(self, rating: StoredRating, voter: Voter, answer: Answer) -> None:
        draft, entry = self._draft, rating.entry
        producer, peers = rating.ballots.producer, list(rating.ballots.peers)
        if voter == PRODUCER:
            producer = None
        else:
            categories = [list(scores) for scores in zip(*peers, strict=True)]
            for scores, score in zip(categories, answer, strict=True):
                scores.remove(score)
            peers = list(zip(*categories, strict=True))
        command = self._command.using(
            reason=draft.reason_or(self._command, PUBLIC_REASON, entry.on)
        )
        if not (producer or peers):
            # Voided like an undone import, so that the voter can answer the same again.
            draft.void(command, entry, whole_commit=True)
            return
        old = rating.event
        event = Rated(old.character, old.session, bool(producer), len(peers), imported=True)
        command, secret = command.using(replaces=entry.original), anonymised(producer, peers)
        self._box.record(
            draft.add(command, event, on=entry.on, secret=secret), rating.voters - {voter}
        )
