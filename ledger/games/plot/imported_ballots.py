"""Ballots from files. Raters' names are used here, and go no further."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from plotledger.data.entries import Ballots, Entry, Scores
from plotledger.data.events import CharacterId, Voided
from plotledger.data.games.plot import Rated
from plotledger.ledger.commands import undo_replaced
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft, command
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.plot.commands import anonymous
from plotledger.ledger.games.plot.ratings import check_scores
from plotledger.ledger.names import folded, listed, same, starting_with
from plotledger.projections.campaign import Session

PRODUCER = "the Producer"
PRODUCER_NAMES = ("producer", "gm", "the producer", "the gm")


class Response(Struct, frozen=True):
    """What one rater handed in at once: one ballot, or a form's whole grid."""

    where: str
    session: int | None
    rater: str
    # By character. None marks a category that was left blank.
    ballots: dict[str, tuple[int | None, ...]]


class BallotImport(Struct):
    new: int = 0
    already: int = 0
    replaced: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    incomplete: list[str] = field(default_factory=list)
    # Earlier ratings for these sessions that the files have nothing in place of.
    left: list[int] = field(default_factory=list)
    # For each session, who has not rated whom.
    missing: dict[int, dict[str, list[str]]] = field(default_factory=dict)


def _rater(draft: Draft, name: str, session: Session, producer: str | None) -> str:
    """The Producer, a player in the session, or else a guest."""
    if folded(name) in PRODUCER_NAMES or (producer and folded(name) == folded(producer)):
        return PRODUCER
    players = {draft.characters[who].name: player for who, player in session.players.items()}
    players |= {player: player for player in session.players.values()}
    if found := same(name, players):
        return players[found]
    if session.guests:
        return f"guest {folded(name)}"
    if len(matches := {players[each] for each in starting_with(name, players)}) == 1:
        return matches.pop()
    raise Refusal(
        f"{name!r} did not play in that session ({listed(sorted({*players.values()}))} did). "
        "Correct the name, add --producer NAME if it is the GM, or give the session --guests."
    )


Cast = dict[tuple[int, CharacterId], dict[str, Scores]]


def _collect(
    draft: Draft,
    responses: Iterable[Response],
    session: int | None,
    producer: str | None,
    result: BallotImport,
) -> Cast:
    answers: dict[tuple[int, str, CharacterId], tuple[str, tuple[int | None, ...]]] = {}
    for response in responses:
        try:
            number = response.session or session
            if number is None:
                raise Refusal("It names no session. Add a Session column, or --session N.")
            if session not in (None, number):
                result.skipped[f"not for session {session}"] += sum(
                    map(any, response.ballots.values())
                )
                continue
            rater = _rater(draft, response.rater, draft.sessions[number], producer)
            for name, scores in response.ballots.items():
                try:
                    key = number, rater, draft.character(name)
                except Refusal:
                    # A form may keep a blank row for someone who is not in the ledger.
                    if any(scores):
                        raise
                    continue
                result.skipped["an earlier answer by the same rater"] += any(
                    answers.get(key, ("", ()))[1]
                )
                answers[key] = response.where, scores
        except Refusal as refusal:
            raise Refusal(f"{response.where}: {refusal}") from refusal
    cast: Cast = defaultdict(dict)
    for (number, rater, who), (where, scores) in answers.items():
        held, given = draft.sessions[number], [score for score in scores if score is not None]
        if not given:
            continue
        if who not in held.players:
            result.skipped[f"{draft.characters[who].name} was not in session {number}"] += 1
        elif held.players[who] == rater:
            result.skipped["a self-rating"] += 1
        elif len(given) < len(scores):
            result.skipped["only partly filled in"] += 1
            result.incomplete.append(f"{where}, for {draft.characters[who].name}")
        else:
            try:
                check_scores(given, draft.rules(held.on), producer=rater == PRODUCER)
            except Refusal as refusal:
                raise Refusal(f"{where}: {refusal}") from refusal
            cast[number, who][rater] = given[0], given[1], given[2]
    return cast


def _on_record(
    draft: Draft, months: Iterable[str]
) -> dict[tuple[int, CharacterId], list[tuple[Entry, bool]]]:
    """Each rating, and whether it was voided on purpose."""
    found = defaultdict(list)
    for entry in {
        entry.original: entry for month in months for entry in draft.latest_in(month)
    }.values():
        voided = isinstance(entry.event, Voided)
        if isinstance(entry.event, Voided) and not (
            entry.event.whole_commit or entry.event.moved_to
        ):
            entry = draft.versions(entry.original)[-2]
        if isinstance(entry.event, Rated):
            found[entry.event.session, entry.event.character].append((entry, voided))
    return found


def _store(
    draft: Draft,
    event: Rated,
    ballots: Ballots,
    earlier: list[tuple[Entry, bool]],
    result: BallotImport,
) -> None:
    day, count = draft.sessions[event.session].on, event.producer + event.peers
    what = f"{draft.characters[event.character].name} in session {event.session}"
    old = None
    for entry, voided in earlier:
        assert isinstance(entry.event, Rated)
        if (
            entry.event.imported
            and entry.ballots
            and replace(entry.ballots, salt=ballots.salt) == ballots
        ):
            result.already += count
            return
        if not voided and not entry.event.imported:
            raise Refusal(
                f"The ballots for {what} were typed in entry {entry.original}. "
                "Void that, or take them out of the file."
            )
        if not voided:
            old = entry
            shrinks = event.peers < entry.event.peers or event.producer < entry.event.producer
            if shrinks and not draft.command.reason:
                raise Refusal(
                    f"This would replace entry {entry.original}, for {what}, with fewer ballots. "
                    "Import all of the session's ballots together, or confirm with --reason."
                )
    outer = draft.command
    before = 0
    if old and isinstance(old.event, Rated):
        before = min(count, old.event.producer + old.event.peers)
        reason = draft.reason_or("Ballots imported again", day)
        draft.command = outer.using(replaces=old.original, reason=reason)
    result.replaced += before
    result.new += count - before
    draft.add(event, on=day, ballots=ballots)
    draft.command = outer


@command
def import_ballots(
    draft: Draft,
    responses: Sequence[Response],
    session: int | None = None,
    producer: str | None = None,
) -> BallotImport:
    """Import responses, given oldest first."""
    undo_replaced(draft)
    result = BallotImport()
    cast = _collect(draft, responses, session, producer, result)
    sessions = {number: draft.sessions[number] for number, _ in sorted(cast)}
    earlier = _on_record(draft, {month_of(held.on) for held in sessions.values()})
    # In order of session and character, which says nothing of who answered when.
    for (number, who), by_rater in sorted(cast.items()):
        peers = [scores for rater, scores in by_rater.items() if rater != PRODUCER]
        event = Rated(who, number, PRODUCER in by_rater, len(peers), imported=True)
        _store(draft, event, anonymous(by_rater.get(PRODUCER), peers), earlier[number, who], result)
    for key, ratings in earlier.items():
        if key[0] in sessions and key not in cast:
            result.left += (entry.original for entry, voided in ratings if not voided)
    for number, held in sessions.items():
        for rater in dict.fromkeys([PRODUCER, *held.players.values()]):
            unrated = [
                who
                for who, player in held.players.items()
                if player != rater and rater not in cast[number, who]
            ]
            if unrated:
                result.missing.setdefault(number, {})[rater] = [
                    draft.characters[who].name for who in unrated
                ]
    result.skipped = +result.skipped
    return result
