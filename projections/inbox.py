"""Requests and disputes, and which of them have been answered."""

from plotledger.data.entries import Entry
from plotledger.data.inbox import Answered, Disputed, Requested
from plotledger.projections.campaign import Campaign, InboxItem
from plotledger.projections.folds import Fold


def _raised(campaign: Campaign, event: Requested | Disputed, entry: Entry) -> None:
    about = event.entry or event.month if isinstance(event, Disputed) else None
    author = event.player_id or entry.author
    campaign.inbox[entry.original] = InboxItem(event.character, author, about)


def _answered(campaign: Campaign, event: Answered, entry: Entry) -> None:
    campaign.inbox[event.number].answer = entry.original


FOLDS: list[Fold[Campaign]] = [
    Fold(Requested, _raised),
    Fold(Disputed, _raised),
    Fold(Answered, _answered),
]
