"""Which session each response is for, and in what order they were handed in."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from plotledger.ledger.errors import BadFile, NotAllowed
from plotledger.ledger.games.plot.box.ballot_box import BallotBox
from plotledger.ledger.games.plot.imports.labels import Labels
from plotledger.ledger.games.plot.refusals import NoSessionNamed, SeveralSessions
from plotledger.ledger.importers.records import Response, is_filled
from plotledger.ledger.text.dates import is_date_only, night_of
from plotledger.ledger.text.names import folded
from plotledger.ledger.text.spelled_dates import possible_orders, reading, settled_order
from plotledger.ledger.write.draft import Draft

EARLIEST = datetime.combine(date.min, datetime.min.time())
TOO_LATE = "answered after a later session"


class PlacedResponse(Struct):
    """A response with its session, or else with why it is skipped or stops the import."""

    response: Response
    # In the campaign's zone.
    time: datetime | None
    session: int = 0
    skipped: str = ""
    problem: NotAllowed | None = None
    # If it was handed in after a later session than the one that was asked for, that day's.
    later: Sequence[int] = ()
    # Only its timestamp says which session it is for.
    by_time: bool = False

    @property
    def answer_of(self) -> object:
        """A key that is the same for a rater's earlier and later answers to the same questions."""
        response = self.response
        return self.session, folded(response.rater) or response.row, *response.ballots


def late_key(response: Response, time: datetime | None) -> str:
    """The key by which a late answer is known again. Spreadsheets drop seconds, so it does too."""
    return f"{time:%Y-%m-%d %H:%M} {folded(response.rater)}" if time else ""


def oldest_first(placed: list[PlacedResponse]) -> list[PlacedResponse]:
    """Sort by time if every response that counts has one. Otherwise keep the rows' order."""
    if all(each.time for each in placed if each.session):
        return sorted(placed, key=lambda each: each.time or EARLIEST)
    return placed


class Timestamps:
    """`wanted` is the only session to import, and `late` takes its late answers too."""

    def __init__(self, draft: Draft, labels: Labels, wanted: int | None, *, late: bool) -> None:
        self._draft, self._labels, self._wanted, self._late = draft, labels, wanted, late
        self._sessions = draft.references.sessions

    @cached_property
    def _days(self) -> list[date]:
        return self._sessions.days()

    def _time(self, timestamp: str, order: str) -> datetime | None:
        time = reading(timestamp, order) if timestamp else None
        if time and time.tzinfo:
            return time.astimezone(self._draft.history.zone).replace(tzinfo=None)
        return time

    def _last_played(self, time: datetime) -> date:
        """The day of the latest session by then, or the earliest date if there was none."""
        if not is_date_only(time) and self._sessions.held_on(night_of(time)):
            return night_of(time)
        played = bisect_right(self._days, time.date())
        return self._days[played - 1] if played else date.min

    def _sessions_on(self, day: date, response: Response) -> list[int]:
        """Of two sessions on one day, the one that has everyone whom the response rates."""
        if len(held := self._sessions.held_on(day)) == 1:
            return [*held]
        answers, _ = self._labels.answers(response)
        rated = {who for who, answer in answers.items() if is_filled(answer)}
        return [number for number in held if rated <= held[number].players.keys()] or [*held]

    def _moved_to(self, response: Response, time: datetime | None) -> int | None:
        """The session that an earlier import took this late answer for, unless that was undone."""
        register = self._draft.private.register
        number = register.late.get(late_key(response, time)) if register.late else None
        if not (number and self._sessions.get(number)):
            return None
        ballots = self._draft.part(BallotBox).ballots(number)
        voter = ballots.voters.named(response.rater, register.nicknames)
        imported = (each for each in chain(*ballots.ratings.values()) if each.event.imported)
        return number if any(voter is None or voter in each.voters for each in imported) else None

    def _has_voted(self, placed: PlacedResponse) -> bool:
        """Whether the ledger has another ballot from its rater for its session."""
        ballots = self._draft.part(BallotBox).ballots(placed.session)
        voter = ballots.voters.named(placed.response.rater, self._draft.private.register.nicknames)
        return voter in ballots.anyone_voted() and not self._moved_to(placed.response, placed.time)

    def _on_day(self, response: Response, time: datetime | None, day: date) -> PlacedResponse:
        numbers, wanted = self._sessions_on(day, response), self._wanted
        if wanted or not numbers[1:]:
            return self._for_session(response, time, wanted if wanted in numbers else numbers[0])
        return PlacedResponse(response, time, problem=SeveralSessions(numbers, day))

    def _for_session(
        self, response: Response, time: datetime | None, number: int
    ) -> PlacedResponse:
        if self._wanted in (None, number):
            return PlacedResponse(response, time, number)
        return PlacedResponse(response, time, skipped=f"not for session {self._wanted}")

    def _place(self, response: Response, order: str) -> PlacedResponse:
        time, wanted = self._time(response.timestamp, order), self._wanted
        if response.played_on:
            played = reading(response.played_on, order)
            if played and self._sessions.held_on(played.date()):
                return self._on_day(response, time, played.date())
            problem = f"{response.played_on[:40]!r} is not a session's number or date. Correct it."
            return PlacedResponse(response, time, problem=BadFile(problem))
        if number := response.session or (None if time else wanted):
            return self._for_session(response, time, number)
        if not time:
            return PlacedResponse(response, time, problem=_untimed(response))
        day = self._last_played(time)
        is_late = wanted and day > self._sessions[wanted].on
        # An answer stays where it was put. For that same session, it is still a late one.
        if (number := self._moved_to(response, time)) and not (is_late and number == wanted):
            return self._for_session(response, time, number)
        if wanted and day < self._sessions[wanted].on:
            return PlacedResponse(response, time, skipped=f"answered before session {wanted}")
        if wanted and is_late:
            return PlacedResponse(response, time, wanted, later=[*self._sessions.held_on(day)])
        if day == date.min:
            return PlacedResponse(response, time, skipped="answered before the first session")
        return replace(self._on_day(response, time, day), by_time=True)

    def _in_order(self, responses: Sequence[Response], order: str) -> list[PlacedResponse]:
        placed = [self._place(response, order) for response in responses]
        on_time = [each for each in placed if each.session and not each.later]
        voted = {folded(each.response.rater) for each in on_time}
        for each in (each for each in placed if each.later and (on_time or self._late)):
            if folded(each.response.rater) in voted - {""} or self._has_voted(each):
                each.session, each.skipped = 0, f"not for session {self._wanted}"
            elif not self._late:
                each.session, each.skipped = 0, TOO_LATE
        answers = Counter(each.answer_of for each in placed)
        for each in (each for each in placed if each.session and not each.time):
            # Only the timestamps could say which of a rater's answers is the last.
            if each.response.timestamp and answers[each.answer_of] > 1:
                each.session, each.problem = 0, _untimed(each.response)
        return oldest_first(placed)

    def _is_possible(self, placed: list[PlacedResponse]) -> bool:
        today = self._draft.stamp.today
        in_future = any(each.time and each.time.date() > today for each in placed)
        return not in_future and any(each.session for each in placed)

    def place(self, responses: Sequence[Response], order: str | None) -> list[PlacedResponse]:
        """Place one sheet's responses. Unclear dates are refused only if it changes the result."""
        timestamps = {each.where: each.timestamp for each in responses}
        timestamps |= {f"{each.where}, session": each.played_on for each in responses}
        orders = [order] if order else possible_orders(timestamps.values()) or ["dmy", "mdy"]
        readings = [self._in_order(responses, each) for each in orders]
        possible = list(filter(self._is_possible, readings)) or readings
        possible = [each for each in possible if not _has_problem(each)] or possible
        # Where all give the same sessions, the earliest reading lies closest to those.
        first, *others = sorted(possible, key=_last_time)
        if any(_outcome(each) != _outcome(first) for each in others):
            settled_order(timestamps, None)
        return first


def _has_problem(placed: list[PlacedResponse]) -> bool:
    """Whether a session's date finds no session, which rules out this order of day and month."""
    return any(each.problem and each.response.played_on for each in placed)


def _last_time(placed: list[PlacedResponse]) -> datetime:
    return max((each.time or EARLIEST for each in placed), default=EARLIEST)


def _outcome(placed: list[PlacedResponse]) -> dict[object, int]:
    return {each.answer_of: each.response.row for each in placed if each.session}


def _untimed(response: Response) -> NotAllowed:
    if not response.timestamp:
        return NoSessionNamed()
    return BadFile(f"The timestamp {response.timestamp[:80]!r} cannot be read. Correct it.")
