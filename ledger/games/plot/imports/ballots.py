"""The command that imports ballots, and its report."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import field

from plotledger.data.games.plot import Rated
from plotledger.data.private import PUBLIC_REASON
from plotledger.ledger.games.plot.box.ballot_box import BallotBox, anonymised
from plotledger.ledger.games.plot.box.turnout import Turnout, turnout_of
from plotledger.ledger.games.plot.box.voters import PRODUCER, PRODUCER_NAME
from plotledger.ledger.games.plot.imports.late_answers import LateAnswers
from plotledger.ledger.games.plot.imports.merging import Merge, PlannedRating
from plotledger.ledger.games.plot.imports.problems import Problems
from plotledger.ledger.games.plot.imports.raters import remember_nicknames
from plotledger.ledger.games.plot.imports.responses import BallotCounter, SessionResponses
from plotledger.ledger.games.plot.imports.tally import MOST_LISTED, ImportTally
from plotledger.ledger.games.plot.imports.timestamps import TOO_LATE
from plotledger.ledger.importers.ballots import read_ballots
from plotledger.ledger.importers.records import Response
from plotledger.ledger.refusals import NotGiven
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import cited, counted, listed
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.corrections import undo_replaced
from plotledger.ledger.write.draft import Draft


class BallotsImported(ImportTally):
    """What an import of ballots found. It names raters, and has no score."""

    replaced: int = 0
    # How many answers were taken though they came after a later session.
    late: int = 0
    # The sessions that some of those had counted for, and now do not.
    moved_from: list[int] = field(default_factory=list)
    # How many stored ballots with no name it found the voters of.
    recognised: int = 0
    # The sessions that it changed.
    sessions: list[SessionResponses] = field(default_factory=list)
    # Where each ballot that was only partly filled in is.
    incomplete: list[str] = field(default_factory=list)
    # Earlier ratings for the files' sessions that they have nothing in place of.
    left: list[int] = field(default_factory=list)
    # Replaced ratings that had a score which the files lack.
    dropped: list[int] = field(default_factory=list)
    # For each session, who has not rated whom.
    missing: dict[int, dict[str, list[str]]] = field(default_factory=dict)
    # Who has voted in the files' last session and in those that changed, unless they are paid.
    turnout: list[Turnout] = field(default_factory=list)

    @property
    def skipped_late(self) -> bool:
        return TOO_LATE in self.skipped_because

    def blocks(self) -> Iterator[Block]:
        yield from self._tally("Ballots", {"new": self.new, "replaced": self.replaced})
        for each in (each for each in self.sessions[-MOST_LISTED:] if each.first):
            days = " to ".join(map(str, dict.fromkeys((each.first, each.last))))
            yield f"Session {each.session} has {counted(each.responses, 'answer')}, of {days}."
            if each.doubtful and not self.late:
                yield "If some are for a later session, undo this import and record that first."
        if self.late:
            yield f"Taken though they came after a later session: {counted(self.late, 'answer')}."
        if self.moved_from:
            yield f"They no longer count for session {listed(self.moved_from)}."
        if self.recognised:
            yield f"It is now known who cast {counted(self.recognised, 'ballot')} with no name."
        yield from (f"Only partly filled in: {where}." for where in self.incomplete)
        if self.dropped:
            yield f"Changed answers take the place of scores in {cited(self.dropped)}."
        for turnout in self.turnout[-MOST_LISTED:]:
            yield from turnout.still_to_vote()


def _store(draft: Draft, command: Command, number: int, planned: PlannedRating) -> None:
    day, cast = draft.references.sessions[number].on, planned.cast
    peers = [scores for voter, scores in cast.items() if voter != PRODUCER]
    if planned.replaces:
        reason = draft.reason_or(command, PUBLIC_REASON, day)
        command = command.using(replaces=planned.replaces.entry.original, reason=reason)
    event = Rated(planned.character, number, PRODUCER in cast, len(peers), imported=True)
    entry = draft.add(command, event, on=day, secret=anonymised(cast.get(PRODUCER), peers))
    draft.part(BallotBox).record(entry, cast)


class ImportBallots(Command, frozen=True, tag="plot.imports.ballots"):
    """Import ballots, for any number of sessions. Who voted is kept apart from the scores."""

    responses: Sequence[Response]
    # The only session to import. With None, a response's own session decides, else its timestamp.
    session: int | None = None
    # With a session, also take the answers that came so late that they seem to be for a later one.
    late: bool = False
    # The GM's name, unless it is Producer or GM.
    producer: str | None = None
    # Whose each nickname is, which is remembered: a player's, "GM" or "guest". "" ignores it.
    maps: Mapping[str, str] | None = None
    # The order of day and month in timestamps, where a file cannot tell.
    order: str | None = None
    # What the reader left out, by reason.
    unread: Mapping[str, int] = field(default_factory=dict)
    # The new raters have not voted yet, though the ledger cannot tell because a name is missing.
    another: bool = False

    def stage(self, draft: Draft) -> list[Report]:
        if self.late and self.session is None:
            raise NotGiven("the session that the late answers are for", ("session",))
        command, _ = undo_replaced(draft, self)
        remember_nicknames(draft, self.maps or {})
        box, problems = draft.part(BallotBox), Problems()
        count, merges = BallotCounter(draft, problems, late=self.late), {}
        rows = count.by_session(self.responses, self.session, self.order)
        last = next(reversed(rows), 0)
        late = LateAnswers(draft, command, problems, self.session, meant=self.late)
        for number, ours in rows.items():
            answers = count.count(ballots := box.ballots(number), ours, self.producer)
            late.check(ballots, ours)
            merges[number] = ballots, answers
        # Merging a sheet that lacks its wrong rows would only find more that is wrong.
        problems.check()
        merged = {
            number: Merge(*each, problems, is_last=number == last, another=self.another)
            for number, each in merges.items()
        }
        problems.check()
        result = BallotsImported(
            skipped_because=count.skipped + Counter(self.unread),
            incomplete=count.incomplete,
            late=count.late,
            moved_from=late.move(),
        )
        for taken in count.taken:
            _record(
                draft, command, taken, merged[taken.session], result, is_last=taken.session == last
            )
        return [result]


def _record(
    draft: Draft,
    command: Command,
    taken: SessionResponses,
    merge: Merge,
    result: BallotsImported,
    *,
    is_last: bool,
) -> None:
    box, number, plan = draft.part(BallotBox), taken.session, merge.plan()
    for planned in plan:
        _store(draft, command, number, planned)
        old = min(len(planned.cast), planned.had)
        result.already += planned.kept
        result.replaced += old - planned.kept
        result.new += len(planned.cast) - old
        if planned.replaces and planned.loses_scores:
            result.dropped.append(planned.replaces.entry.original)
    for rating, voters in merge.recognised.items():
        # An import that is known to have a rater must from then on be repeated whole.
        if not (rating.event.imported and rating.entry.original in merge.left):
            box.recognise(rating, voters)
            result.recognised += len(voters - rating.voters)
    result.already += merge.already
    result.skipped_because += merge.skipped
    result.left += merge.left
    if plan:
        result.sessions.append(taken)
        box.reconcile(command, number)
    turnout = turnout_of(
        ballots := box.ballots(number) if plan or merge.recognised else merge.ballots
    )
    if (plan or is_last) and not box.is_paid(ballots):
        result.turnout.append(turnout)
    if turnout.unrated:
        result.missing[number] = {
            f"the {name}" if name == PRODUCER_NAME else name: unrated
            for name, unrated in turnout.unrated.items()
        }


def import_ballots(
    *files: str,
    session: int | None = None,
    late: bool = False,
    producer: str | None = None,
    maps: Mapping[str, str] | None = None,
    order: str | None = None,
    another: bool = False,
) -> ImportBallots:
    """Read files of ballots. See `ImportBallots` for the rest."""
    unread = Counter[str]()
    responses = [response for file in files for response in read_ballots(file, unread)]
    return ImportBallots(responses, session, late, producer, maps, order, dict(unread), another)
