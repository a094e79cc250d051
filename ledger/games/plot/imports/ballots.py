"""Imported ballots, set against those that the ledger already has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from plotledger.data.entries import Ballots, Entry
from plotledger.data.events import Voided
from plotledger.data.games.plot import Rated
from plotledger.ledger.games.plot.commands.months import anonymous
from plotledger.ledger.games.plot.imports.responses import PRODUCER, BallotCount, Cast, Subject
from plotledger.ledger.games.plot.imports.tally import ImportTally
from plotledger.ledger.games.plot.refusals import BallotsWereTyped, FewerBallots
from plotledger.ledger.importers.ballots import read_ballots
from plotledger.ledger.importers.records import Response
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import cited, listed
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.corrections import undo_replaced
from plotledger.ledger.write.draft import Draft


class BallotsImported(ImportTally):
    """What an import of ballots found. It names raters, and has no score."""

    replaced: int = 0
    # Where each ballot that was only partly filled in is.
    incomplete: list[str] = field(default_factory=list)
    # Earlier ratings for these sessions that the files have nothing in place of.
    left: list[int] = field(default_factory=list)
    # Replaced ratings that had a score which the files lack.
    dropped: list[int] = field(default_factory=list)
    # For each session, who has not rated whom.
    missing: dict[int, dict[str, list[str]]] = field(default_factory=dict)

    def blocks(self) -> Iterator[Block]:
        yield from self._tally("Ballots", {"new": self.new, "replaced": self.replaced})
        yield from (f"Only partly filled in: {where}." for where in self.incomplete)
        if self.dropped:
            yield (
                f"Scores in {cited(self.dropped)} are not in these files, and no longer count. "
                "If they should, import all of the session's files in one command."
            )
        for number in self.left:
            yield f"Entry {number} has ballots that are not in these files, and stays."
        for number, raters in self.missing.items():
            for rater, unrated in raters.items():
                yield f"Missing for session {number}: {rater} has not rated {listed(unrated)}."


class Earlier(Struct, frozen=True):
    """A rating that is on the record, or was voided on purpose."""

    entry: Entry
    event: Rated
    voided: bool

    def repeated_by(self, ballots: Ballots) -> bool:
        salted = self.entry.ballots and replace(self.entry.ballots, salt=ballots.salt)
        return self.event.imported and salted == ballots


def _on_record(draft: Draft, months: Iterable[str]) -> dict[Subject, list[Earlier]]:
    latest = {
        entry.original: entry for month in months for entry in draft.versions.latest_in(month)
    }
    found = defaultdict(list)
    for entry in latest.values():
        # Unlike the void of a whole import or of a move, a plain one holds against importing again.
        voided = entry.event == Voided()
        version = draft.versions_of(entry.original)[-2] if voided else entry
        if isinstance(event := version.event, Rated):
            found[event.session, event.character].append(Earlier(version, event, voided))
    return found


def _check_replaceable(draft: Draft, command: Command, old: Earlier, event: Rated) -> None:
    subject = draft.references.characters[event.character].name, event.session, old.entry.original
    if not old.event.imported:
        raise BallotsWereTyped(*subject)
    shrinks = event.peers < old.event.peers or event.producer < old.event.producer
    if shrinks and not command.reason:
        raise FewerBallots(*subject)


def _scores(ballots: Ballots | None) -> Counter[object]:
    if not ballots:
        return Counter()
    peers = (score for scores in ballots.peers for score in enumerate(scores))
    return Counter(filter(None, (ballots.producer, *peers)))


def _store(
    draft: Draft,
    command: Command,
    event: Rated,
    ballots: Ballots,
    earlier: list[Earlier],
    result: BallotsImported,
) -> None:
    day, count = draft.references.sessions[event.session].on, event.producer + event.peers
    if any(each.repeated_by(ballots) for each in earlier):
        result.already += count
        return
    storing, replaced = command, 0
    for old in (each for each in earlier if not each.voided):
        _check_replaceable(draft, command, old, event)
        if _scores(old.entry.ballots) - _scores(ballots):
            result.dropped.append(old.entry.original)
        replaced = min(count, old.event.producer + old.event.peers)
        reason = draft.reason_or(command, "Ballots imported again", day)
        storing = command.using(replaces=old.entry.original, reason=reason)
    draft.add(storing, event, on=day, ballots=ballots)
    result.replaced += replaced
    result.new += count - replaced


def _missing(
    draft: Draft, number: int, cast: Cast, left: dict[Subject, list[Earlier]]
) -> dict[str, list[str]]:
    players, missing = draft.references.sessions[number].players, defaultdict(list)
    for rater in dict.fromkeys([PRODUCER, *players.values()]):
        for who, player in players.items():
            # A peer's ballot that is already on the record could be anyone's.
            stored = (each.event for each in left.get((number, who), ()))
            rated = any(each.producer if rater == PRODUCER else each.peers for each in stored)
            if not rated and rater not in (player, *cast.get((number, who), ())):
                missing[rater].append(draft.references.characters[who].name)
    return missing


class ImportBallots(Command, frozen=True, tag="plot.imports.ballots"):
    """Import ballots. Raters' names serve to list who is missing, and never reach the ledger."""

    # Oldest first.
    responses: Sequence[Response]
    # The session of those that name none. Those for any other are then skipped.
    session: int | None = None
    # The GM's name, unless it is Producer or GM.
    producer: str | None = None
    # What the reader left out, by reason.
    unread: Mapping[str, int] = field(default_factory=dict)

    def stage(self, draft: Draft) -> list[Report]:
        command, _ = undo_replaced(draft, self)
        count = BallotCount(draft, self.session, self.producer)
        cast = count.count(self.responses)
        skipped = count.skipped + Counter(self.unread)
        result = BallotsImported(skipped_because=skipped, incomplete=count.incomplete)
        sessions = sorted({number for number, _ in cast})
        earlier = _on_record(
            draft, {month_of(draft.references.sessions[number].on) for number in sessions}
        )
        # In order of session and character, which says nothing of who answered when.
        for (number, who), by_rater in sorted(cast.items()):
            peers = [scores for rater, scores in by_rater.items() if rater != PRODUCER]
            event = Rated(who, number, PRODUCER in by_rater, len(peers), imported=True)
            _store(
                draft,
                command,
                event,
                anonymous(by_rater.get(PRODUCER), peers),
                earlier[number, who],
                result,
            )
        left = {
            subject: [each for each in ratings if not each.voided]
            for subject, ratings in earlier.items()
            if subject[0] in sessions and subject not in cast
        }
        result.left = [each.entry.original for ratings in left.values() for each in ratings]
        missing = {number: _missing(draft, number, cast, left) for number in sessions}
        result.missing = {number: raters for number, raters in missing.items() if raters}
        return [result]


def import_ballots(
    *files: str, session: int | None = None, producer: str | None = None, order: str | None = None
) -> ImportBallots:
    """Read files of ballots. `order` is that of their dates, where a file cannot tell."""
    unread = Counter[str]()
    responses = [response for file in files for response in read_ballots(file, order, unread)]
    return ImportBallots(responses, session, producer, dict(unread))
