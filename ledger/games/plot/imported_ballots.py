"""Imported ballots, set against those that the ledger already has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from plotledger.data.entries import Ballots, Entry
from plotledger.data.events import Voided
from plotledger.data.games.plot import Rated
from plotledger.ledger.command import command
from plotledger.ledger.corrections import undo_replaced
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.plot.commands import anonymous
from plotledger.ledger.games.plot.responses import PRODUCER, BallotBox, Cast, Response, Subject


class BallotImport(Struct):
    new: int = 0
    already: int = 0
    replaced: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    incomplete: list[str] = field(default_factory=list)
    # Earlier ratings for these sessions that the files have nothing in place of.
    left: list[int] = field(default_factory=list)
    # Replaced ratings that had a score which the files lack.
    dropped: list[int] = field(default_factory=list)
    # For each session, who has not rated whom.
    missing: dict[int, dict[str, list[str]]] = field(default_factory=dict)


class Earlier(Struct, frozen=True):
    """A rating that is on the record, or was voided on purpose."""

    entry: Entry
    event: Rated
    voided: bool

    def repeated_by(self, ballots: Ballots) -> bool:
        salted = self.entry.ballots and replace(self.entry.ballots, salt=ballots.salt)
        return self.event.imported and salted == ballots


def _on_record(draft: Draft, months: Iterable[str]) -> dict[Subject, list[Earlier]]:
    latest = {entry.original: entry for month in months for entry in draft.latest_in(month)}
    found = defaultdict(list)
    for entry in latest.values():
        # Unlike the void of a whole import or of a move, a plain one holds against importing again.
        voided = entry.event == Voided()
        version = draft.versions(entry.original)[-2] if voided else entry
        if isinstance(event := version.event, Rated):
            found[event.session, event.character].append(Earlier(version, event, voided))
    return found


def _check_replaceable(draft: Draft, old: Earlier, event: Rated) -> None:
    what = f"{draft.characters[event.character].name} in session {event.session}"
    if not old.event.imported:
        raise Refusal(
            f"The ballots for {what} were typed in entry {old.entry.original}. "
            "Void that, or take them out of the file."
        )
    shrinks = event.peers < old.event.peers or event.producer < old.event.producer
    if shrinks and not draft.command.reason:
        raise Refusal(
            f"This would replace entry {old.entry.original}, for {what}, with fewer ballots. "
            "Import all of the session's ballots together, or confirm with --reason."
        )


def _scores(ballots: Ballots | None) -> Counter[object]:
    if not ballots:
        return Counter()
    peers = (score for scores in ballots.peers for score in enumerate(scores))
    return Counter(filter(None, (ballots.producer, *peers)))


def _store(
    draft: Draft, event: Rated, ballots: Ballots, earlier: list[Earlier], result: BallotImport
) -> None:
    day, count = draft.sessions[event.session].on, event.producer + event.peers
    if any(each.repeated_by(ballots) for each in earlier):
        result.already += count
        return
    outer, replaced = draft.command, 0
    for old in (each for each in earlier if not each.voided):
        _check_replaceable(draft, old, event)
        if _scores(old.entry.ballots) - _scores(ballots):
            result.dropped.append(old.entry.original)
        replaced = min(count, old.event.producer + old.event.peers)
        reason = draft.reason_or("Ballots imported again", day)
        draft.command = outer.using(replaces=old.entry.original, reason=reason)
    draft.add(event, on=day, ballots=ballots)
    draft.command = outer
    result.replaced += replaced
    result.new += count - replaced


def _missing(
    draft: Draft, number: int, cast: Cast, left: dict[Subject, list[Earlier]]
) -> dict[str, list[str]]:
    players, missing = draft.sessions[number].players, defaultdict(list)
    for rater in dict.fromkeys([PRODUCER, *players.values()]):
        for who, player in players.items():
            # A peer's ballot that is already on the record could be anyone's.
            stored = (each.event for each in left.get((number, who), ()))
            rated = any(each.producer if rater == PRODUCER else each.peers for each in stored)
            if not rated and rater not in (player, *cast.get((number, who), ())):
                missing[rater].append(draft.characters[who].name)
    return missing


@command
def import_ballots(
    draft: Draft,
    responses: Sequence[Response],
    session: int | None = None,
    producer: str | None = None,
) -> BallotImport:
    """Import responses, given oldest first."""
    undo_replaced(draft)
    box = BallotBox(draft, session, producer)
    cast = box.count(responses)
    result = BallotImport(skipped=+box.skipped, incomplete=box.incomplete)
    sessions = sorted({number for number, _ in cast})
    earlier = _on_record(draft, {month_of(draft.sessions[number].on) for number in sessions})
    # In order of session and character, which says nothing of who answered when.
    for (number, who), by_rater in sorted(cast.items()):
        peers = [scores for rater, scores in by_rater.items() if rater != PRODUCER]
        event = Rated(who, number, PRODUCER in by_rater, len(peers), imported=True)
        _store(draft, event, anonymous(by_rater.get(PRODUCER), peers), earlier[number, who], result)
    left = {
        subject: [each for each in ratings if not each.voided]
        for subject, ratings in earlier.items()
        if subject[0] in sessions and subject not in cast
    }
    result.left = [each.entry.original for ratings in left.values() for each in ratings]
    missing = {number: _missing(draft, number, cast, left) for number in sessions}
    result.missing = {number: raters for number, raters in missing.items() if raters}
    return result
