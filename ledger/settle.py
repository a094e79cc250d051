"""Deciding a draft, and restating whatever it changes later on the timeline."""

from collections import defaultdict
from contextlib import suppress
from datetime import date

from msgspec import msgpack
from msgspec.structs import replace

from plotledger.data.entries import Ballots, Entry
from plotledger.data.events import Event, Spend, kind_of
from plotledger.ledger.dates import last_day, month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.funds import Overdraft, Watch
from plotledger.ledger.game import Moment
from plotledger.ledger.lookup import is_move
from plotledger.ledger.timeline import position, turn_to
from plotledger.ledger.words import listed

MOST_NAMED = 20


class Settlement:
    """One walk from the draft's earliest change to the end of the timeline."""

    def __init__(self, draft: Draft, staged: list[Entry]) -> None:
        self._draft, self._book = draft, draft.book
        names = {number: character.name for number, character in draft.characters.items()}
        self._moment = Moment(draft.book.head, draft.book.game.name, draft.dice, names=names)
        reasons = dict.fromkeys(entry.reason for entry in staged if entry.reason)
        self._reason = listed(reasons, most=3) or draft.cause
        self._stranded: dict[int, str] = {}
        self._watching = any(isinstance(entry.event, Spend) for entry in staged)
        # The commit: the staged entries with their outcomes, then the restatements.
        self.entries = list(staged)
        self.superseded = dict(draft.superseded)
        self.states: dict[str, bytes] = {}

        added = defaultdict[str, list[Entry]](list)
        for entry in staged:
            added[month_of(entry.on)].append(entry)
        first = month_of(draft.earliest[0])
        self.campaign = self._book.through(first)
        # The usual write follows all that its month holds, and needs none of it read again.
        appended = self.campaign.position < draft.earliest
        if not appended:
            self.campaign = self._book.before(first)
        self.watch = Watch(self.campaign)
        for month in sorted(month for month in {*self._book.months, *added} if month >= first):
            stored = [] if appended and month == first else self._book.page(month)
            self._walk(month, stored + added[month])
        if self._stranded:
            raise self._stranding()

    def _walk(self, month: str, page: list[Entry]) -> None:
        game, campaign, earliest = self._book.game, self.campaign, self._draft.earliest
        entries = turn_to(campaign, month, page, date.max)
        if month == month_of(earliest[0]):
            untouched = [entry for entry in entries if position(entry) < earliest]
            game.fold(campaign, untouched)
            self.watch, entries = Watch(campaign), entries[len(untouched) :]
        self._decide(entries)
        if game.closing and month in self._draft.reopened and month in campaign.open_months:
            close = self._append(game.closing(), last_day(month))
            campaign.position = position(close)
            self._decide([close])
        # Only a value that the codec is about to refuse can overflow.
        with suppress(OverflowError):
            self.states[month] = msgpack.encode(campaign)

    def _decide(self, entries: list[Entry]) -> None:
        changed: dict[int, Entry] = {}
        for old, new in self._book.game.decide(self.campaign, entries, self._moment):
            if not isinstance(new, Refusal):
                changed[old.number] = self._restate(old, new)
            elif not self._moment.typed:
                cited = f"entry {old.original}" if old.original <= self._book.last else "the new"
                self._stranded[old.original] = f"{cited} ({kind_of(old.event)}, {old.on}): {new}"
            elif not self._stranded:
                raise self._draft.commands[old.number].refusal(new)
        if self._watching:
            self.watch.follow(changed.get(entry.number, entry) for entry in entries)

    def _restate(self, old: Entry, new: Entry) -> Entry:
        if not old.commit:
            self.entries[old.number - self._book.last - 1] = new
            return new
        self.superseded[old.original] = old
        return self._append(new.event, new.on, old.original, new.note, new.ballots)

    def _append(
        self,
        event: Event,
        on: date,
        replaces: int = 0,
        note: str = "",
        ballots: Ballots | None = None,
    ) -> Entry:
        draft, number = self._draft, self._book.last + len(self.entries) + 1
        entry = Entry(number, 0, on, draft.now, draft.author, event, automatic=True)
        entry = replace(entry, note=note, reason=self._reason, replaces=replaces, ballots=ballots)
        self.entries.append(entry)
        return entry

    def _stranding(self) -> Refusal:
        shown = [f"  {line}" for line in list(self._stranded.values())[:MOST_NAMED]]
        if more := list(self._stranded)[MOST_NAMED:]:
            shown.append(f"  and entries {listed(more, most=200)}")
        return Refusal(
            "That would make other entries impossible:\n" + "\n".join(shown) + "\n"
            "Put them right in the same commit: `void` takes several numbers, and a `batch` "
            "takes any commands, such as a forgotten session with its ratings."
        )


def settle(draft: Draft) -> tuple[Settlement, Overdraft | None]:
    """Decide the draft, and find a spend in it that could not be afforded when it was typed."""
    settlement = Settlement(draft, draft.entries)
    suspects = settlement.watch.overdrafts()
    while suspects:
        suspect = next((each for each in suspects if each.balance < each.price), suspects[-1])
        # A fine or a correction further down a batch does not undo a spend that was good.
        last = suspect.spend.number
        staged = settlement.entries[: len(draft.entries)]
        typed_by_then = staged[: last - draft.book.last]
        typed_by_then += filter(is_move, staged[len(typed_by_then) :][:1])
        if len(typed_by_then) == len(staged):
            return settlement, suspect
        try:
            then = Settlement(draft, typed_by_then).watch.overdrafts()
        except Refusal:
            return settlement, suspect
        still = {each.spend.number: each for each in then}
        if last in still:
            return settlement, still[last]
        suspects = [
            each for each in suspects if each.spend.number > last or each.spend.number in still
        ]
    return settlement, None
