"""Voiding entries, and undoing whole commits."""

from collections import defaultdict, deque
from collections.abc import Container

from msgspec.structs import replace

from plotledger.data.entries import BALLOT_BOX, START, Entry
from plotledger.data.events import Closing, Event, OfSession, Opened, SessionHeld, Voided
from plotledger.ledger import refusals
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft
from plotledger.projections.statements import purpose_of


def void_entry(draft: Draft, command: Command, live: Entry, *, whole_commit: bool) -> None:
    if isinstance(live.event, Opened):
        raise refusals.OpeningStays()
    # A close stays, unless its month is not over yet, which only a wrong clock can cause.
    if isinstance(live.event, Closing) and live.on < draft.stamp.today:
        raise refusals.CloseStays(live.original, month_of(live.on))
    draft.void(command, live, whole_commit=whole_commit)


def _content(version: Entry) -> object:
    """What a person decided about an entry, which restating it leaves alone."""
    if isinstance(version.event, Voided):
        return None
    day = None if isinstance(version.event, OfSession) else version.on
    return version.event.facts(), day, version.note, version.secret


def _versions_around(draft: Draft, original: int, commit: list[Entry]) -> list[list[Entry]]:
    """An entry's versions from before a commit, in it, and since."""
    versions, first, last = draft.versions_of(original), commit[0].number, commit[-1].number
    return [
        [each for each in versions if each.number < first],
        [each for each in versions if first <= each.number <= last],
        [each for each in versions if last < each.number],
    ]


def _take_back(
    draft: Draft, command: Command, earlier: list[Entry], own: list[Entry], later: list[Entry]
) -> None:
    """Return one entry to how it stood before a commit, given its `_versions_around` that."""
    live = [*own, *later][-1]
    # A later correction is in the way unless it has itself been undone.
    typed = [each for each in later if not each.automatic]
    if earlier and typed:
        left = [own[-1], *(each for each in later if each.number < typed[0].number)]
        if _content(typed[-1]) not in map(_content, left):
            if _content(live) == _content(earlier[-1]):
                return
            raise refusals.CorrectedSince(live.original, typed[-1].number)
    before = earlier[-1].event if earlier else Voided(whole_commit=True)
    if not isinstance(before, Voided):
        # Where only the reason was corrected, it is the reason that has to come back.
        reworded = before.needs_reason and _content(live) == _content(earlier[-1])
        draft.reinstate(command, earlier[-1], purpose_of(earlier) if reworded else "")
    elif not isinstance(live.event, Voided):
        void_entry(draft, command, live, whole_commit=before.whole_commit)


def _steps_back(
    earlier: list[Entry], own: list[Entry], later: list[Entry]
) -> list[tuple[Event, Event]]:
    """How to undo a restatement that changed facts, as pairs of facts before and after."""
    was, became = earlier[-1].event.facts(), own[-1].event.facts()
    if was == became:
        return []
    # If later restatements alone drew another new winner, they did so because of this one.
    now = [*own, *later][-1].event.facts()
    fresh = all(now != each.event.facts() for each in earlier)
    drawn = fresh and all(each.automatic for each in later)
    return [(was, became), (was, now)] if drawn else [(was, became)]


def _to_take_back(commit: list[Entry]) -> list[Entry]:
    """The entries of a commit that undoing it takes back.

    Ballots from the box are other people's. They stay, unless the commit also added their session
    or holds nothing else.
    """
    typed = [entry for entry in commit if not entry.automatic]
    added = {each.event.session for each in typed if isinstance(each.event, SessionHeld)}
    own = [
        entry
        for entry in typed
        if entry.author != BALLOT_BOX or getattr(entry.event, "session", 0) in added
    ]
    return own or typed


def undo_commit(
    draft: Draft, command: Command, number: int, *, skipping: Container[int] = ()
) -> list[Entry]:
    """Void what a commit added, bring back what it voided or replaced, and return what was typed.

    Nothing is brought back from the commits that end at the `skipping` numbers.
    """
    commit, before = draft.history.commit_of(number), len(draft.staged)
    typed = _to_take_back(commit)
    originals = dict.fromkeys(entry.original for entry in typed)
    # Going by phase brings a session back before the ratings that need it.
    for original in sorted(originals, key=lambda each: draft.versions_of(each)[0].event.phase):
        earlier, own, later = _versions_around(draft, original, commit)
        earlier = [each for each in earlier if each.commit not in skipping]
        _take_back(draft, command, earlier, own, later)
    if len(draft.staged) == before:
        raise refusals.NothingToUndo(number)
    # Outcomes come back by themselves, but a restatement can also have drawn a winner anew.
    for original in {entry.replaces for entry in commit} - {0, *originals}:
        if steps := _steps_back(*_versions_around(draft, original, commit)):
            draft.undone.setdefault(original, []).extend(steps)
    return typed


def _commits_replaced(draft: Draft, number: int) -> set[int]:
    """The commits that a commit replaced, directly or in turn, each by its last entry."""
    found, waiting = set[int](), [number]
    while waiting:
        for entry in draft.history.commit_of(waiting.pop()):
            if entry.event == Voided(whole_commit=True):
                ends = {draft.versions_of(entry.replaces)[0].commit} - found
                found |= ends
                waiting += ends
    return found


def undo_replaced[C: Command](draft: Draft, command: C) -> tuple[C, list[Entry]]:
    """Undo the commit that a script or an import replaces. If it had one date, that is kept.

    Returns the command that is left to stage, and the entries that the commit had added.
    """
    if (number := command.replaces) is None:
        return command, []
    command = replace(command, replaces=None)
    typed = undo_commit(draft, command, number, skipping=_commits_replaced(draft, number))
    added = [each for each in typed if not each.replaces]
    days = {each.on for each in added or typed} - {START}
    return command.using(on=days.pop() if len(days) == 1 else None), added


def keep_purposes(draft: Draft, old: list[Entry], lines: dict[int, Command]) -> None:
    """Give a corrected script's grants the old ones' reasons, unless a line has its own."""
    purposes = defaultdict[object, deque[str]](deque)

    def queue(entry: Entry) -> deque[str]:
        return purposes[type(entry.event), getattr(entry.event, "character", 0)]

    for entry in (each for each in old if each.event.needs_reason):
        queue(entry).append(purpose_of(draft.versions_of(entry.number)))
    for number, line in lines.items() if purposes else ():
        if not (entry := draft.entry(number)).replaces and queue(entry):
            purpose = queue(entry).popleft()
            draft.amend(replace(entry, reason=line.reason or purpose))
