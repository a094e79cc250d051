"""What a command would cost, and holding it to a price that was shown."""

from collections.abc import Iterable

from plotledger.data.entries import Entry
from plotledger.data.events import Line, Spend
from plotledger.data.inbox import Requested
from plotledger.ledger.table.refusals import DearerThanAsked, PriceChanged
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft, DraftPart
from plotledger.ledger.write.settle import settle
from plotledger.projections.accounts import total


def price_of(entries: Iterable[Entry]) -> tuple[Line, ...]:
    """What a commit's own entries charge, or will charge if they are approved."""
    lines: list[Line] = []
    for event in (entry.event for entry in entries if not entry.automatic):
        if isinstance(event, Spend | Requested):
            lines += event.price if isinstance(event, Spend) else event.quoted
    return tuple(lines)


def quote(draft: Draft, command: Command) -> tuple[Line, ...]:
    """Try a command on a draft of its own, and raise whatever would refuse it."""
    trial = Draft(draft.history, draft.author, draft.stamp, draft.dice)
    trial.run(command)
    settled, overdraft = settle(trial)
    if overdraft:
        raise overdraft.refusal(settled.campaign.name_of(overdraft.character))
    trial.check_parts(settled.entries)
    return price_of(settled.entries)


class AgreedPrices(DraftPart):
    """Prices that people agreed to. The commit checks them, so no other write can slip between."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        # The price that the whole commit was shown at.
        self.shown: int | None = None
        # The price at which each approved entry was requested, by the entry's index in the commit.
        self.asked: dict[int, int] = {}

    def check(self, entries: list[Entry]) -> None:
        if self.shown is not None and (now := total(price_of(entries))) != self.shown:
            raise PriceChanged(self.shown, now)
        for index, asked in self.asked.items():
            if (now := total(price_of([entries[index]]))) > asked:
                raise DearerThanAsked(asked, now)
