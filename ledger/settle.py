"""Deciding a draft, and restating whatever it changes later on the timeline."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from msgspec import msgpack
from msgspec.structs import replace

from plotledger.data.entries import Ballots, Entry
from plotledger.data.events import Event, Spend, kind_of
from plotledger.ledger.chain import Runs
from plotledger.ledger.dates import last_day, month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.funds import Overdraft, Watch
from plotledger.ledger.game import Moment, no_dice
from plotledger.ledger.lookup import is_move
from plotledger.ledger.timeline import position, turn_to
from plotledger.ledger.words import listed

MOST_NAMED = 20
MOST_WALKS = 20


class Settlement:
    """One walk from the draft's earliest change to the end of the timeline."""

    def __init__(self, draft: Draft, staged: list[Entry]) -> None:
        self._draft, self._book = draft, draft.book
        names = {number: character.name for number, character in draft.characters.items()}
        insisted = {number for number, command in draft.commands.items() if command.new}
        self._moment = Moment(
            draft.book.head,
            draft.book.game.name,
            draft.dice,
            names=names,
            reinstated=draft.reinstated,
            insisted=insisted,
        )
        reasons = dict.fromkeys(entry.reason for entry in staged if entry.reason)
        self._reason = listed(reasons, most=3) or draft.cause
        self._stranded: dict[int, str] = {}
        self._watching = any(isinstance(entry.event, Spend) for entry in staged)
        # The commit: the staged entries with their outcomes, then the restatements.
        self.entries = list(staged)
        self.superseded = dict(draft.superseded)
        self.states: dict[str, bytes] = {}
        # Where the stored pages that were read again lie on the chain.
        self.pages: dict[str, Runs] = {}

        added = defaultdict[str, list[Entry]](list)
        for entry in staged:
            added[month_of(entry.on)].append(entry)
        first = month_of(draft.earliest[0])
        self.campaign = self._book.through(first)
        # The usual write follows all that its month holds, and needs none of it read again.
        appended = self.campaign.position < draft.earliest
        if not appended:
            self.campaign = self._book.before(first)
        self.coverage = self._book.coverage(self.campaign.month)
        self.watch = Watch(self.campaign, draft.reinstated)
        for month in sorted(month for month in {*self._book.months, *added} if month >= first):
            stored = []
            if month in self._book.months and not (appended and month == first):
                page = self._book.checked_page(month)
                stored, self.pages[month] = page.entries, page.runs
            self._walk(month, stored + added[month])
        self._book.check_whole(self.coverage.plus(*self.pages.values()))
        if self._stranded:
            raise self._stranding()

    def _walk(self, month: str, page: list[Entry]) -> None:
        game, campaign, earliest = self._book.game, self.campaign, self._draft.earliest
        entries = turn_to(campaign, month, page, date.max)
        if month == month_of(earliest[0]):
            untouched = [entry for entry in entries if position(entry) < earliest]
            game.fold(campaign, untouched)
            self.watch = Watch(campaign, self._draft.reinstated)
            entries = entries[len(untouched) :]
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
        game, undone = self._book.game, self._draft.undone

        def with_earlier_facts() -> Iterator[Entry]:
            for entry in entries:
                if entry.original in undone and (event := self._as_before(entry)) != entry.event:
                    changed[entry.number] = self._restate(entry, replace(entry, event=event))
                yield changed.get(entry.number, entry)

        for old, new in game.decide(self.campaign, with_earlier_facts(), self._moment):
            if not isinstance(new, Refusal):
                changed[old.number] = self._restate(old, new)
            elif not self._moment.typed:
                cited = f"entry {old.original}" if old.original <= self._book.last else "the new"
                self._stranded[old.original] = f"{cited} ({kind_of(old.event)}, {old.on}): {new}"
            elif not self._stranded:
                raise self._draft.commands[old.number].refusal(new)
        if self._watching:
            self.watch.follow(changed.get(entry.number, entry) for entry in entries)

    def _as_before(self, entry: Entry) -> Event:
        """The event decided from its facts before the undone restatements, if those can stand."""
        facts = entry.event.facts()
        for was, became in self._draft.undone[entry.original]:
            facts = was if facts == became else facts
        moment = replace(self._moment, entry=entry, dice=no_dice)
        with suppress(Refusal):
            return self._book.game.deciders[type(facts)](self.campaign, facts, moment)
        return entry.event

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
        entry = replace(
            self._draft.entry_for(event, on, ballots, note),
            number=self._book.last + len(self.entries) + 1,
            reason=self._reason,
            replaces=replaces,
            automatic=True,
        )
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


def _overdrafts(draft: Draft, settlement: Settlement, count: int) -> dict[int, Overdraft]:
    found = settlement.watch.overdrafts(settlement.entries[:count], draft.superseded)
    return {each.spend.number: each for each in found}


def settle(draft: Draft) -> tuple[Settlement, Overdraft | None]:
    """Decide the draft, and find a spend in it that could not be afforded when it was typed."""
    settlement = Settlement(draft, draft.entries)
    staged = settlement.entries[: len(draft.entries)]
    suspects = _overdrafts(draft, settlement, len(staged))
    # A later line may also have restated a payout, so a suspect gets a walk without those lines.
    for walk in range(MOST_WALKS):
        if not suspects:
            break
        # The first suspect is the one to name, and a walk up to the last can clear them all.
        last = max(suspects) if walk % 2 else min(suspects)
        typed_by_then = staged[: last - draft.book.last]
        typed_by_then += filter(is_move, staged[len(typed_by_then) :][:1])
        if len(typed_by_then) == len(staged):
            return settlement, suspects[last]
        try:
            still = _overdrafts(draft, Settlement(draft, typed_by_then), len(typed_by_then))
        except Refusal:
            return settlement, suspects[last]
        if last in still:
            return settlement, still[last]
        suspects = {key: each for key, each in suspects.items() if key > last or key in still}
    if suspects:
        raise draft.commands[min(suspects)].refusal(
            "Too many spends here rest on Plot that later lines restate. Split the script in two."
        )
    return settlement, None
