"""Adding a character, and what the story does to one."""

from msgspec import UNSET, UnsetType

from plotledger.data.games.plot import CharacterAdded, Hindered, Possession, StoryChanged
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.prior_rolls import counted_once
from plotledger.ledger.games.plot.sheets import BLANK, OpeningSheet, opening
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.text.names import checked_name
from plotledger.ledger.text.report import Notice
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.staging import admit


class AddCharacter(CommandWithOptions, frozen=True, tag="plot.add_character"):
    """Add a character, new or already in play. Before the first session, no date is the start."""

    sheet: OpeningSheet

    def stage(self, draft: Draft) -> list[Notice]:
        old, notices = draft.kept(self, BLANK, self.sheet), list[Notice]()
        replaced = draft.replaced_event(self, CharacterAdded) or BLANK
        lost = {each.power for each in replaced.stunts.values()} - {*replaced.powers}
        event = opening(self.sheet, old, draft.rules_for(self, PlotRules), lost)
        if self.sheet.prior_rolls is not UNSET:
            corrected = entry.original if (entry := draft.replaced(self)) else 0
            event, notices = counted_once(draft, event, self.sheet.shares_rolls_with, corrected)
        admit(draft, self, event)
        return notices


class Hinder(Command, frozen=True, tag="plot.hinder"):
    """Shift a power's rolls, and its stunts', down until the hindrance is lifted."""

    character: str
    power: str
    # By default 1. 0 lifts the hindrance.
    columns: int | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.replaced_event(self, Hindered)
        columns = abs(given(self.columns, old.columns if old else 1))
        draft.add(self, Hindered(draft.character(self.character), self.power, columns))


class Story(CommandWithOptions, frozen=True, tag="plot.story"):
    """Record a free change that the story made. Needs a reason."""

    character: str
    # "trait" changes a rank on the sheet. The others give something new, or take it away.
    what: Possession
    name: str
    rank: Rank | UnsetType | None = UNSET
    # The character no longer has it.
    lost: bool | UnsetType = UNSET
    # Marks or unmarks it as part of a Power Suit.
    suit: bool | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        blank = StoryChanged(0, self.what, "")
        old = draft.kept(self, blank)
        # The options of another kind of change, or of a thing that is now lost, do not apply.
        if old.what != self.what or self.lost is True:
            old = blank
        changes = given(self.rank, None) is not None or given(self.suit, None) is not None
        number = None
        if (rank := given(self.rank, old.rank)) is not None:
            number = rank_number(rank, draft.rules_for(self, PlotRules).ranks)
        lost, suit = given(self.lost, old.lost and not changes), given(self.suit, old.suit)
        who, name = draft.character(self.character), checked_name(self.name)
        draft.add(self, StoryChanged(who, self.what, name, number, lost, suit))
