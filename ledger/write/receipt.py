"""What a write did, as its caller is told."""

from collections.abc import Callable

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Spend
from plotledger.ledger.read.foes import names_for
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import Versions
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.funds import Overdraft
from plotledger.projections.accounts import price_in, total
from plotledger.projections.campaign import Campaign


class Aside(Report):
    """A finding that tells of some of a commit's entries, in place of their own lines."""

    told_of: list[int]


class Preface(Report):
    """A finding that comes before a commit's entries."""


class Receipt(Struct, frozen=True, kw_only=True):
    """It holds no score but those of the ratings that its commit wrote, moved or replaced."""

    # The name of the ledger's game.
    game: str
    # The command's own entries, then the automatic ones.
    entries: list[Entry]
    # The version that each corrected or restated entry had before, by its original number.
    superseded: dict[int, Entry]
    # Every character's and foe's name, those whom the commit voided included.
    names: dict[CharacterId, str]
    # Every character's balance afterwards.
    balances: dict[CharacterId, int]
    # And their net worth.
    net_worths: dict[CharacterId, int] = {}
    # The last closed month afterwards, or empty if there is none.
    closed_through: str
    # What else there is to say, such as an import's counts or the ballots that a close lacked.
    findings: list[Report]
    # Empty if no entry was written.
    seal: str = ""
    # It changed the ballot box or its register, or would have. That needs no entry.
    changed_box: bool = False
    dry_run: bool = False
    # Only on a dry run of one spend.
    overdraft: Overdraft | None = None
    # Play is dated after today, before this commit or after it, as a wrong clock can leave it.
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
    """A command and its entries, in the setting that a game's findings about them need."""

    command: Command
    entries: list[Entry]
    # The ledger as it was read for the commit.
    history: History
    # The state after the commit: in the end, and at the end of a month that it touched.
    campaign: Campaign
    state_after: Callable[[str], Campaign]


def receipt_for(commit: Commit, superseded: dict[int, Entry], findings: list[Report]) -> Receipt:
    return Receipt(
        game=commit.history.game.name,
        entries=commit.entries,
        superseded=superseded,
        names=names_for(commit.history, commit.campaign, [*superseded.values(), *commit.entries]),
        balances={who: each.balance for who, each in commit.campaign.accounts.items()},
        net_worths={who: each.net_worth for who, each in commit.campaign.accounts.items()},
        closed_through=commit.campaign.closed_through,
        findings=findings,
    )


def superseded_by_last_commit(history: History) -> dict[int, Entry]:
    versions = Versions(history)
    return {
        version.original: version
        for entry in history.commit_of(history.last)
        if entry.replaces
        for version in versions.of(entry.replaces)
        if version.commit < history.last
    }
