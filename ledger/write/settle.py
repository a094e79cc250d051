"""Settling a draft: its commit, and any spend in it that could not be afforded."""

from plotledger.data.entries import Entry
from plotledger.data.events import HandedOver, Joined, PlayerRenamed
from plotledger.ledger import refusals
from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.players import Players
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.funds import Overdraft
from plotledger.ledger.write.walk import Scope, Settlement, scope_of, walk

MOST_WALKS = 20


def _walk(
    draft: Draft, scope: Scope, staged: list[Entry]
) -> tuple[Settlement, dict[int, Overdraft]]:
    settlement, funds = walk(draft, scope, staged)
    found = funds.overdrafts(settlement.entries[: len(staged)], scope.superseded)
    return settlement, {each.spend.number: each for each in found}


def _check_player_names(settlement: Settlement) -> None:
    """Taking a rename back gives a player her old name, which a newcomer may have by now."""
    touched = (*settlement.entries, *settlement.superseded.values())
    naming = (Joined, HandedOver, PlayerRenamed)
    if any(isinstance(each.event, naming) for each in touched) and (
        name := Players(settlement.campaign).shared_name()
    ):
        raise refusals.PlayerNameTaken(name)


def settle(draft: Draft) -> tuple[Settlement, Overdraft | None]:
    """Decide the draft, and find a spend in it that could not be afforded when it was typed."""
    scope = scope_of(draft)
    settlement, suspects = _walk(draft, scope, draft.entries)
    _check_player_names(settlement)
    staged = settlement.entries[: len(draft.staged)]
    # A later line may have restated a payout, so a suspect is walked again without later lines.
    for count in range(MOST_WALKS):
        if not suspects:
            break
        # Take turns: the first suspect is the one to report, but the last may clear all at once.
        last = max(suspects) if count % 2 else min(suspects)
        typed_by_then = staged[: last - draft.history.last]
        # An entry that moves to another month comes with the void that it leaves behind.
        typed_by_then += filter(is_move, staged[len(typed_by_then) :][:1])
        if len(typed_by_then) == len(staged):
            return settlement, suspects[last]
        try:
            _, still = _walk(draft, scope, typed_by_then)
        except NotAllowed:
            return settlement, suspects[last]
        if last in still:
            return settlement, still[last]
        suspects = {key: each for key, each in suspects.items() if key > last or key in still}
    if suspects:
        raise refusals.TangledSpends().at(draft.staged_as(min(suspects)).command.label)
    return settlement, None
