"""Quotable lines, and the close that pays a month."""

from msgspec import UNSET, UnsetType

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import MonthClosed, Quotable, Quoted
from plotledger.ledger.games.plot.box.ballot_box import BallotBox
from plotledger.ledger.games.plot.commentary import commentator
from plotledger.ledger.games.plot.refusals import AlreadyClosed, ClosesAnotherMonth, MonthNotOver
from plotledger.ledger.text.dates import checked_month, last_day, month_of
from plotledger.ledger.text.names import checked_text
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft


class Award(CommandWithOptions, frozen=True, tag="plot.award"):
    """Note a quotable line, to be paid at the month's close."""

    # For commentary, a player will do.
    character: str
    award: Quotable
    # What was said.
    quote: str | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, Quoted(0, self.award))
        quote = checked_text(given(self.quote, old.quote), "quote")
        draft.add(self, Quoted(self._winner(draft), self.award, quote))

    def _winner(self, draft: Draft) -> CharacterId:
        if self.award != "commentary":
            return draft.character(self.character)
        old = draft.replaced(self)
        day = self.on or (old.on if old else draft.day_of_play())
        return commentator(draft, self.character, day, old.original if old else 0)


class CloseMonth(Command, frozen=True, tag="plot.close_month"):
    """Pay out a month that is over, such as "2026-03", with the ballots in its boxes."""

    month: str
    # Who won Random Choice at the table. With None, the program draws.
    random_choice: str | None = None

    def stage(self, draft: Draft) -> None:
        month, old, known = checked_month(self.month), draft.replaced(self), draft.references
        winner = draft.character(self.random_choice) if self.random_choice else 0
        if month >= month_of(draft.stamp.today):
            raise MonthNotOver(month)
        if old and isinstance(old.event, MonthClosed):
            if month_of(old.on) != month:
                raise ClosesAnotherMonth(old.original, month_of(old.on), month)
            winner = winner or old.event.random_choice
        elif month <= known.closed_through and month not in known.reopened:
            raise AlreadyClosed(month)
        box = draft.part(BallotBox)
        for number in box.open_sessions():
            if month_of(known.sessions[number].on) == month:
                box.empty(self, number)
        draft.add(self, MonthClosed(winner), on=last_day(month))
