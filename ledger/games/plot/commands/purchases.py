"""Buying with Plot. The ledger sets each price, and a dry run is a quote."""

from msgspec import UNSET, UnsetType

from plotledger.data.entries import Entry
from plotledger.data.games.plot import (
    Advanced,
    AllyBought,
    ContactBought,
    PowerBought,
    TalentBought,
)
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.refusals import RankMoved
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.text.names import checked_name, starting_with
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft, DraftPart
from plotledger.ledger.write.staging import required


class ExpectedRanks(DraftPart):
    """Refuses a step that would reach another rank than the one its buyer was shown."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.by_entry: dict[int, int] = {}

    def check(self, entries: list[Entry]) -> None:
        for entry in entries:
            step, meant = entry.event, self.by_entry.get(entry.number)
            if isinstance(step, Advanced) and meant not in (None, step.rank):
                raise RankMoved(step.trait, self.by_entry[entry.number], step.rank)


class Advance(Command, frozen=True, tag="plot.advance"):
    """Raise an ability, Resources or a power by one step, or by as many as reach `up_to`."""

    character: str
    trait: str
    # The number that one step is meant to reach. If it would reach another, it is refused.
    to: int | None = None
    up_to: Rank | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        old, number = draft.replaced_event(self, Advanced), None
        # A target belongs to its trait.
        kept = old.up_to if old and starting_with(self.trait, [old.trait]) else None
        if (rank := given(self.up_to, kept)) is not None:
            number = rank_number(rank, draft.rules_for(self, PlotRules).ranks)
        entry = draft.add(self, Advanced(draft.character(self.character), self.trait, up_to=number))
        if self.to is not None:
            draft.part(ExpectedRanks).by_entry[entry.number] = self.to


class BuyPower(CommandWithOptions, frozen=True, tag="plot.buy_power"):
    """Buy a new power."""

    character: str
    name: str
    # Its starting rank.
    rank: Rank | UnsetType = UNSET
    # It is part of a Power Suit.
    suit: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, PowerBought(0, "", rank=0))
        rank = required(self.rank, old.rank or None, "rank", "a starting rank")
        number = rank_number(rank, draft.rules_for(self, PlotRules).ranks)
        who, name = draft.character(self.character), checked_name(self.name)
        draft.add(self, PowerBought(who, name, number, given(self.suit, old.suit)))


class BuyTalent(CommandWithOptions, frozen=True, tag="plot.buy_talent"):
    """Learn a talent."""

    character: str
    name: str
    # Needed unless the character has a learned origin.
    teacher: str | UnsetType = UNSET
    # The talent is a language.
    language: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, TalentBought(0, ""))
        teacher = given(self.teacher, old.teacher)
        teacher = teacher and checked_name(teacher, "teacher")
        who, name = draft.character(self.character), checked_name(self.name)
        draft.add(self, TalentBought(who, name, teacher, given(self.language, old.language)))


class BuyContact(Command, frozen=True, tag="plot.buy_contact"):
    """Make a contact."""

    character: str
    name: str

    def stage(self, draft: Draft) -> None:
        draft.add(self, ContactBought(draft.character(self.character), checked_name(self.name)))


class BuyAlly(Command, frozen=True, tag="plot.buy_ally"):
    """Make an ally. One with a contact's name is an upgrade."""

    character: str
    name: str
    # The ally's rank in Resources.
    resources: Rank | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.replaced_event(self, AllyBought)
        was = old.resources if old else None
        resources = required(self.resources, was, "resources", "the ally's Resources")
        number = rank_number(resources, draft.rules_for(self, PlotRules).ranks)
        draft.add(
            self, AllyBought(draft.character(self.character), checked_name(self.name), number)
        )
