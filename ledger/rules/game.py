"""What a game gives the core: its state, a decider for each event, and its folds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import Closing, Event
from plotledger.data.fights import FoeAdded
from plotledger.ledger.errors import Damaged, NotAllowed, ProgramFault
from plotledger.ledger.rules.context import DecisionContext, no_dice
from plotledger.projections import accounts, inbox, roster
from plotledger.projections.campaign import Campaign
from plotledger.projections.folds import Fold

# What a mistake in a decider or a fold raises.
BUGS = (
    msgspec.ValidationError,
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


class Decider[State: Campaign]:
    """An event's rule: a function that returns it with its outcome, or raises `NotAllowed`."""

    def __init__[E: Event](
        self, event: type[E], decide: Callable[[State, E, DecisionContext], E]
    ) -> None:
        self.event: type[Event] = event
        self.decide: Callable[[State, Any, DecisionContext], Event] = decide


class Game[S: Campaign]:
    """One game, typed by the state that its deciders read and its folds build."""

    def __init__(
        self,
        *,
        name: str,
        title: str,
        currency: str,
        state: type[S],
        deciders: Iterable[Decider[S]],
        folds: Iterable[Fold[S]],
        net_worth: str = "Earned",
        open_ballots: Callable[[S], list[int]] = lambda _: [],
        check_draft: Callable[[Any], None] = lambda _: None,
    ) -> None:
        self.name, self.title, self.currency = name, title, currency
        # What the game calls the second figure, which no purchase lowers.
        self.net_worth = net_worth
        # The sessions of a state's month that are waiting for their ballots.
        self.open_ballots = open_ballots
        # Raises `NotAllowed` against a staged draft, for what lies outside the chain.
        self.check_draft = check_draft
        self.state = state
        self.rule_table = type(state().rule_table)
        # Where an event is listed twice, the later decider stands.
        self.deciders = {each.event: each.decide for each in deciders}
        every_fold: list[Fold[S]] = [*roster.FOLDS, *accounts.FOLDS, *inbox.FOLDS, *folds]
        self._folds = {
            event: [each.apply for each in every_fold if issubclass(event, each.event)]
            for event in self.deciders
        }
        self.has_fights = FoeAdded in self.deciders
        # The event that closes a month, in a game that has one.
        self.closing = next((each for each in self.deciders if issubclass(each, Closing)), None)

    def fold(self, campaign: S, entries: Iterable[Entry]) -> None:
        """Apply stored entries to a state, as they were issued."""
        folds = self._folds
        for entry in entries:
            event = entry.event
            try:
                for fold in folds[type(event)]:
                    fold(campaign, event, entry)
            except BUGS as error:
                raise self._blame(campaign, entry, error) from error

    def _blame(self, campaign: S, entry: Entry, error: Exception) -> Exception:
        """An entry that cannot be folded is damage only if the rules would not have issued it."""
        context = DecisionContext(entry, no_dice, withheld=not entry.secret)
        with suppress(*BUGS):
            with suppress(NotAllowed):
                if self.deciders[type(entry.event)](campaign, entry.event, context) == entry.event:
                    return ProgramFault(entry.number, repr(error))
            return Damaged(entry.number, "no command could have written it")
        return ProgramFault(entry.number, repr(error))

    def decide(
        self, campaign: S, entries: Iterable[Entry], context: DecisionContext
    ) -> Iterator[tuple[Entry, Entry | NotAllowed]]:
        """Decide and fold each entry, yielding those that come out otherwise or not at all."""
        deciders, folds = self.deciders, self._folds
        for entry in entries:
            context.entry = entry
            kind = type(entry.event)
            try:
                event = deciders[kind](campaign, entry.event, context)
                if event is not entry.event and event != entry.event:
                    entry = replace(entry, event=event)
                    yield context.entry, entry
                for fold in folds[kind]:
                    fold(campaign, event, entry)
            except NotAllowed as refusal:
                yield entry, refusal
            except BUGS as error:
                raise ProgramFault(entry.number, repr(error)) from error
