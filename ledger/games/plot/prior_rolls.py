"""Counting a player's prior rolls once, when several of her characters bring them."""

from collections.abc import Sequence

from msgspec.structs import replace

from plotledger.data.games.plot import CharacterAdded
from plotledger.ledger.read.players import Players
from plotledger.ledger.text.names import same
from plotledger.ledger.text.report import Notice
from plotledger.ledger.text.words import counted, listed
from plotledger.ledger.write.draft import Draft


def _openings(draft: Draft, player: str, corrected: int) -> list[CharacterAdded]:
    """The opening sheets of this player's other characters that came with prior rolls."""
    players = Players(draft.references)
    characters = players.ever_played(players.called(player))
    events = (draft.versions_of(who)[-1].event for who in characters if who != corrected)
    return [each for each in events if isinstance(each, CharacterAdded) and each.prior_rolls[0]]


def counted_once(
    draft: Draft, new: CharacterAdded, sharers: Sequence[str], corrected: int
) -> tuple[CharacterAdded, list[Notice]]:
    """Take off the prior rolls that the `sharers` have brought already, and say so.

    `corrected` is the entry that the new opening sheet replaces, or 0.
    """
    count, total = new.prior_rolls
    if not (earlier := _openings(draft, new.player, corrected) if count else []):
        return new, []
    if not (shared := [each for each in earlier if same(each.name, sharers)]):
        names = listed(each.name for each in earlier)
        said = f"{new.name}'s prior rolls add to those of {new.player}'s that came with {names}."
        return new, [Notice(said)]
    count -= sum(each.prior_rolls[0] for each in shared)
    total -= sum(each.prior_rolls[1] for each in shared)
    # A sheet that was printed later has the rolls since then too, and an earlier one has none.
    if not 0 < count <= total <= 100 * count:
        count = total = 0
    said = (
        f"{new.player}'s prior rolls came with {listed(each.name for each in shared)} and count "
        f"once, so {new.name} brings {counted(count, 'more roll') if count else 'none'}."
    )
    return replace(new, prior_rolls=(count, total)), [Notice(said)]
