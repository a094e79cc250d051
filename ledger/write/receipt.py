"""What a write did, as its caller is told."""

from collections.abc import Callable

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Joined, Spend
from plotledger.ledger.read.foes import names_for
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import Versions
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.funds import Overdraft
from plotledger.projections.accounts import price_in, total
from plotledger.projections.campaign import Campaign


class Aside(Report):
    """A finding that describes the entries in `told_of`, which then get no lines of their own."""

    told_of: list[int]


class Preface(Report):
    """A finding that is shown above a commit's entries, and not below them."""


class Receipt(Struct, frozen=True, kw_only=True):
    """The only scores in it are those of the ratings that its commit wrote, moved or replaced."""

    # The name of the ledger's game.
    game: str
    # The command's own entries, then the automatic ones.
    entries: list[Entry]
    # The version that each corrected or restated entry had before, by its original number.
    superseded: dict[int, Entry]
    # Every character's and foe's name, those whom the commit voided included.
    names: dict[CharacterId, str]
    # Every character's balance and net worth afterwards.
    balances: dict[CharacterId, int]
    net_worths: dict[CharacterId, int]
    # The last closed month afterwards, or empty if there is none.
    closed_through: str
    # What else there is to say, such as an import's counts or the ballots that a close lacked.
    findings: list[Report] = []
    # Empty if no entry was written.
    seal: str = ""
    # The write changed the ballot box or its register, or would have. That needs no entry.
    changed_box: bool = False
    dry_run: bool = False
    # Set if a dry run of one spend found that it cannot be afforded. A real write is refused.
    overdraft: Overdraft | None = None
    # Before or after this commit, some play is dated after today. A wrong clock can cause that.
    runs_ahead: bool = False
    # The entries are those of an earlier try that was never confirmed, and nothing new was written.
    repeated: bool = False

    def name_of(self, character: CharacterId) -> str:
        return self.names.get(character, f"character {character}")

    @property
    def cost(self) -> int | None:
        """The price of the command's own spends, if it has any."""
        own = (entry.event for entry in self.entries if not entry.automatic)
        prices = [
            total(price_in(each)) for each in own if isinstance(each, Spend) or price_in(each)
        ]
        return sum(prices) if prices else None


class Commit(Struct, frozen=True):
    """What a game is given to work out its findings about a write."""

    command: Command
    entries: list[Entry]
    # The ledger as it was read for the commit.
    history: History
    # The latest state with the commit in it, and likewise that at the end of a month it touched.
    campaign: Campaign
    state_after: Callable[[str], Campaign]


def receipt_for(
    history: History, campaign: Campaign, entries: list[Entry], superseded: dict[int, Entry]
) -> Receipt:
    """A commit's receipt, so far without findings. `campaign` is the state after the commit."""
    # A character whom the commit voided is no longer in the campaign.
    voided = {
        who: old.event.name for who, old in superseded.items() if isinstance(old.event, Joined)
    }
    return Receipt(
        game=history.game.name,
        entries=entries,
        superseded=superseded,
        names=voided | names_for(history, campaign, [*superseded.values(), *entries]),
        balances={who: each.balance for who, each in campaign.accounts.items()},
        net_worths={who: each.net_worth for who, each in campaign.accounts.items()},
        closed_through=campaign.closed_through,
    )


def last_receipt(history: History) -> Receipt:
    """The receipt of a history's last commit, worked out again from what is stored."""
    entries, versions = history.commit_of(history.last), Versions(history)
    superseded = {
        version.original: version
        for entry in entries
        if entry.replaces
        for version in versions.of(entry.replaces)
        if version.commit < history.last
    }
    return receipt_for(history, history.latest, entries, superseded)
