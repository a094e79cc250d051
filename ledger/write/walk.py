"""One walk along the timeline: deciding staged entries, and restating what they change."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain

from msgspec import Struct, msgpack
from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import Event, Spend, Transferred, Voided, kind_of
from plotledger.ledger import refusals
from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.read.timeline import Position, enter_month, position
from plotledger.ledger.rules.context import DecisionContext, no_dice
from plotledger.ledger.store.codec import Runs
from plotledger.ledger.store.coverage import Coverage
from plotledger.ledger.text.dates import last_day, month_of
from plotledger.ledger.text.names import same
from plotledger.ledger.text.words import listed
from plotledger.ledger.write.draft import Draft, Staged
from plotledger.ledger.write.funds import OverdraftCheck
from plotledger.projections.campaign import Campaign


class Scope(Struct, frozen=True):
    """What a draft's entries change, as a walk needs to know it."""

    # Everything from here on is decided again.
    earliest: Position
    # The stored version of each entry that the draft corrects, by its original number.
    superseded: dict[int, Entry]
    # These two are as in `DecisionContext`.
    reinstated: set[int]
    insisted: set[int]


class Settlement(Struct):
    """The result of a walk."""

    # The commit: the staged entries with their outcomes, then the restatements.
    entries: list[Entry]
    # The stored version of each entry that the commit corrects or restates.
    superseded: dict[int, Entry]
    # The state after the last entry walked.
    campaign: Campaign
    # The stored rows that went into the state that the walk began with.
    coverage: Coverage
    # For each month walked: where its stored rows lie on the chain, and its last state, encoded.
    reread: dict[str, Runs] = {}
    states: dict[str, bytes] = {}


def _name_in(event: Event) -> str:
    return getattr(event, "name", "") or getattr(event, "trait", "")


def _is_insisted(draft: Draft, staged: Staged) -> bool:
    """Whether its name is surely meant: the command says so, or a correction keeps the name."""
    if staged.command.new or not (staged.replaced and _name_in(staged.entry.event)):
        return staged.command.new
    earlier = draft.versions.before(staged.entry)
    old = [each.event for each in earlier if not isinstance(each.event, Voided)][-1]
    return same(_name_in(staged.entry.event), [_name_in(old)]) is not None


def scope_of(draft: Draft) -> Scope:
    replaced = [each.replaced for each in draft.staged if each.replaced]
    added = (entry for entry in draft.entries if not isinstance(entry.event, Voided))
    places = map(position, chain(replaced, added))
    return Scope(
        (START, 0, 0) if draft.restate_reason else min(places),
        {each.original: each for each in replaced if each.is_stored},
        {each.entry.number for each in draft.staged if each.reinstated},
        {each.entry.number for each in draft.staged if _is_insisted(draft, each)},
    )


def walk(draft: Draft, scope: Scope, staged: list[Entry]) -> tuple[Settlement, OverdraftCheck]:
    """Decide some or all of a draft's entries, from its earliest change to the timeline's end."""
    history, first = draft.history, month_of(scope.earliest[0])
    added = defaultdict[str, list[Entry]](list)
    for entry in staged:
        added[month_of(entry.on)].append(entry)
    campaign = history.through(first)
    # Most writes come after all that their month holds, so the month need not be read again.
    follows_all = campaign.position < scope.earliest
    if not follows_all:
        campaign = history.before(first)
    result = Settlement(
        list(staged), dict(scope.superseded), campaign, history.coverage(campaign.month)
    )
    walker = Walker(draft, scope, result)
    for month in sorted(month for month in {*history.months, *added} if month >= first):
        reread = month in history.months and not (follows_all and month == first)
        walker.walk_month(month, added[month], reread=reread)
    history.check_complete(result.coverage.plus(*result.reread.values()))
    if walker.stranded:
        raise refusals.WouldStrand(list(walker.stranded.values()))
    return result, walker.funds


class Walker:
    """Decides entries in their order on the timeline, and adds restatements to a settlement."""

    def __init__(self, draft: Draft, scope: Scope, settlement: Settlement) -> None:
        self._draft, self._scope, self._settlement = draft, scope, settlement
        self._context = DecisionContext(
            draft.history.head,
            draft.dice,
            names={who: each.name for who, each in draft.references.characters.items()},
            foes=lambda who: draft.references.foes.get(who) or draft.history.foes.get(who),
            reinstated=scope.reinstated,
            insisted=scope.insisted,
        )
        reasons = dict.fromkeys(entry.reason for entry in settlement.entries if entry.reason)
        self._reason = listed(reasons, most=3) or draft.restate_reason or "A back-dated entry"
        # Restatements go under the entries' author, so as not to name the voter who emptied a box.
        authors = {entry.author for entry in settlement.entries}
        self._author = authors.pop() if len(authors) == 1 else draft.author
        self._has_spends = any(
            isinstance(entry.event, Spend | Transferred) for entry in settlement.entries
        )
        self.funds = OverdraftCheck(scope.reinstated)
        # Entries that nobody has just typed, and that the rules would no longer allow.
        self.stranded: dict[int, refusals.StrandedEntry] = {}

    def walk_month(self, month: str, added: list[Entry], *, reread: bool) -> None:
        """Go through a month's staged entries, and with `reread` its stored ones too."""
        history, settlement, earliest = self._draft.history, self._settlement, self._scope.earliest
        if reread:
            rows = history.held_rows(month)
            added, settlement.reread[month] = rows.entries + added, rows.runs
        entries = enter_month(settlement.campaign, month, added, date.max)
        if month == month_of(earliest[0]):
            untouched = [entry for entry in entries if position(entry) < earliest]
            history.game.fold(settlement.campaign, untouched)
            self.funds.start_from(settlement.campaign)
            entries = entries[len(untouched) :]
        decided = chain(self._decide(entries), self._close_if_reopened(month))
        if self._has_spends:
            self.funds.follow(decided)
        # A value that overflows here is refused later, with a clear message, by the codec.
        with suppress(OverflowError):
            settlement.states[month] = msgpack.encode(settlement.campaign)

    def _decide(self, entries: list[Entry]) -> Iterator[Entry]:
        """Fold entries into the settlement's state, and return them as they then stand."""
        changed: dict[int, Entry] = {}
        history, undone = self._draft.history, self._draft.undone

        def with_earlier_facts() -> Iterator[Entry]:
            for entry in entries:
                if entry.original in undone and (event := self._as_before(entry)) != entry.event:
                    changed[entry.number] = self._restate(entry, replace(entry, event=event))
                yield changed.get(entry.number, entry)

        for old, new in history.game.decide(
            self._settlement.campaign, with_earlier_facts(), self._context
        ):
            if not isinstance(new, NotAllowed):
                changed[old.number] = self._restate(old, new)
            elif not self._context.typed:
                is_new = old.original > history.last
                self.stranded[old.original] = refusals.StrandedEntry(
                    old.original, is_new, kind_of(old.event), old.on, new
                )
            elif not self.stranded:
                raise new.at(self._draft.staged_as(old.number).command.label)
        return (changed.get(entry.number, entry) for entry in entries)

    def _close_if_reopened(self, month: str) -> Iterator[Entry]:
        """A month that was closed while empty is paid once it has a session."""
        campaign, closing = self._settlement.campaign, self._draft.history.game.closing
        if not (
            closing and month in self._draft.references.reopened and month in campaign.open_months
        ):
            return iter(())
        close = self._append(self._draft.entry_for(closing(), last_day(month), self._reason))
        campaign.position = position(close)
        return self._decide([close])

    def _as_before(self, entry: Entry) -> Event:
        """The event as it was before the restatements being undone, if the rules still allow it."""
        facts = entry.event.facts()
        for was, became in self._draft.undone[entry.original]:
            facts = was if facts == became else facts
        context = replace(self._context, entry=entry, dice=no_dice)
        with suppress(NotAllowed):
            return self._draft.history.game.deciders[type(facts)](
                self._settlement.campaign, facts, context
            )
        return entry.event

    def _restate(self, old: Entry, new: Entry) -> Entry:
        """A staged entry simply takes its outcome. A stored one needs a new version."""
        if not old.is_stored:
            self._settlement.entries[old.number - self._draft.history.last - 1] = new
            return new
        self._settlement.superseded[old.original] = old
        entry = self._draft.entry_for(new.event, new.on, self._reason, new.secret, new.note)
        return self._append(replace(entry, replaces=old.original))

    def _append(self, entry: Entry) -> Entry:
        entries = self._settlement.entries
        number = self._draft.history.last + len(entries) + 1
        entries.append(replace(entry, number=number, author=self._author, automatic=True))
        return entries[-1]
