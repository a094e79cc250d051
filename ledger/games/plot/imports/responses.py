"""Which of a file's ballots count, and for which session and voter."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby

from msgspec import Struct

from plotledger.data.entries import Scores
from plotledger.data.events import CharacterId
from plotledger.data.private import Voter
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import BadFile, NotAllowed
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.voters import PRODUCER
from plotledger.ledger.games.plot.imports.labels import Labels
from plotledger.ledger.games.plot.imports.problems import Problems
from plotledger.ledger.games.plot.imports.raters import Raters, Row
from plotledger.ledger.games.plot.imports.timestamps import Timestamps, late_key, oldest_first
from plotledger.ledger.games.plot.ratings import check_scores
from plotledger.ledger.importers.records import Response, is_filled
from plotledger.ledger.refusals import UnknownSession
from plotledger.ledger.write.draft import Draft

# A weekly table has played again after this many days, give or take one.
NEXT_SESSION = 6
# For one character, each voter's last answer. None where that is no ballot.
LastAnswers = dict[Voter, Scores | None]


class SessionResponses(Struct, frozen=True):
    """The responses that were taken for one session."""

    session: int
    responses: int
    # The dates of the first and the last, where they have timestamps.
    first: date | None
    last: date | None
    # Some came so long after it that they may be for a session that is not yet recorded.
    doubtful: bool


class BallotCounter:
    def __init__(self, draft: Draft, problems: Problems, *, late: bool) -> None:
        self._draft, self._problems, self._takes_late = draft, problems, late
        self.skipped = Counter[str]()
        # Where each ballot that was only partly filled in is.
        self.incomplete: list[str] = []
        # How many responses were taken though a later session had been played.
        self.late = 0
        self.taken: list[SessionResponses] = []

    def by_session(
        self, responses: Sequence[Response], wanted: int | None, order: str | None
    ) -> dict[int, list[Row]]:
        """Sessions in order of date, each with its rows oldest first."""
        labels, sessions = Labels(self._draft), self._draft.references.sessions
        timestamps = Timestamps(self._draft, labels, wanted, late=self._takes_late)
        sheets = groupby(responses, lambda each: each.sheet)
        placed = [each for _, sheet in sheets for each in timestamps.place([*sheet], order)]
        found = defaultdict[int, list[Row]](list)
        for each in oldest_first(placed):
            response = each.response
            if each.skipped:
                self.skipped[each.skipped] += sum(map(is_filled, response.ballots.values()))
                continue
            answers, wrong = labels.answers(response)
            wrong += map(BadFile, response.problems)
            if each.problem:
                wrong.append(each.problem)
            elif sessions.get(each.session):
                found[each.session].append(
                    Row(response, each.time, answers, each.later, each.by_time)
                )
                if each.later:
                    self.late += 1
                    self._draft.private.register.late[late_key(response, each.time)] = each.session
            else:
                wrong.append(UnknownSession(each.session))
            for refusal in wrong:
                self._problems.add(refusal, response)
        return dict(sorted(found.items(), key=lambda each: (sessions[each[0]].on, each[0])))

    def count(
        self, ballots: SessionBallots, rows: list[Row], producer: str | None
    ) -> dict[CharacterId, LastAnswers]:
        rules = self._draft.rules_on(ballots.session.on, PlotRules)
        raters = Raters(ballots, self._draft.private.register.nicknames, self._problems)
        for row in raters.identify_named(rows, producer):
            self.skipped["by an ignored rater"] += sum(map(row.rates, row.answers))
        raters.identify_nameless(rows, rules)
        days = [row.time.date() for row in rows if row.time]
        first, latest = min(days, default=None), max(days, default=None)
        overdue = any(row.days_after(ballots.session.on) >= NEXT_SESSION for row in rows)
        doubtful = overdue and not self._takes_late
        self.taken.append(SessionResponses(ballots.number, len(rows), first, latest, doubtful))
        last: dict[tuple[CharacterId, Voter], Row] = {}
        for row in rows:
            if row.voter is None:
                continue
            for who in row.answers:
                if (earlier := last.get((who, row.voter))) and earlier.rates(who):
                    self.skipped["an earlier answer by the same rater"] += 1
                last[who, row.voter] = row
        found = defaultdict[CharacterId, LastAnswers](dict)
        for (who, voter), row in last.items():
            try:
                found[who][voter] = self._valid(ballots, who, row, rules)
            except NotAllowed as refusal:
                self._problems.add(refusal, row.response)
        return found

    def _valid(
        self, ballots: SessionBallots, who: CharacterId, row: Row, rules: PlotRules
    ) -> Scores | None:
        name, answer = ballots.characters[who].name, row.answers[who]
        given = [score for score in answer if score is not None]
        if not given:
            return None
        if who not in ballots.session.players:
            self.skipped[f"{name} was not in session {ballots.number}"] += 1
        elif ballots.voters.owner[who] == row.voter:
            self.skipped["a self-rating"] += 1
        elif len(given) < len(answer):
            self.skipped["only partly filled in"] += 1
            self.incomplete.append(f"{row.response.where}, for {name}")
        else:
            check_scores(given, rules, producer=row.voter == PRODUCER)
            return given[0], given[1], given[2]
        return None
