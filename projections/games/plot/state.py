"""What a Plot campaign keeps besides its roster and accounts."""

from fractions import Fraction

from msgspec import Struct, field

from plotledger.data.entries import Scores
from plotledger.data.events import CharacterId, PlayerId
from plotledger.data.games.plot import Origin, Quotable, Stunt
from plotledger.data.rules.plot import PlotRules
from plotledger.projections.campaign import Campaign


class Sheet(Struct):
    # Abilities, Resources and powers, mastered stunts among them.
    traits: dict[str, int]
    suit: set[str]
    talents: list[str]
    contacts: list[str]
    allies: dict[str, int]
    attribute_origin: Origin
    power_origin: Origin
    hindrances: dict[str, int] = field(default_factory=dict)


class Tally(Struct):
    count: int = 0
    sum: int = 0
    # Rolls of 1 to 10, 11 to 20 and so on. Prior rolls have no faces to count here.
    tens: list[int] = field(default_factory=lambda: [0] * 10)

    @property
    def prior(self) -> int:
        return self.count - sum(self.tens)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.sum, self.count)


class Rating(Struct):
    """All the ballots for one character in one session. A players' copy has no scores."""

    # How many peers could vote.
    seats: int
    entries: list[int] = field(default_factory=list)
    # The entry that holds the Producer's ballot, or 0.
    producer_entry: int = 0
    peer_count: int = 0
    producer: Scores | None = None
    peers: list[Scores] = field(default_factory=list)

    @property
    def peers_missing(self) -> int:
        return self.seats - self.peer_count


class PlotCampaign(Campaign):
    rule_table: PlotRules = PlotRules()
    sheets: dict[CharacterId, Sheet] = field(default_factory=dict)
    stunts: dict[CharacterId, dict[str, Stunt]] = field(default_factory=dict)
    dice: dict[PlayerId, Tally] = field(default_factory=dict)
    # The months that hold an imported die, so that a typed one looks for its twin in no other.
    imported_in: set[str] = field(default_factory=set)
    # The rest is this month's only.
    ratings: dict[int, dict[CharacterId, Rating]] = field(default_factory=dict)
    quotables: list[tuple[int, CharacterId, Quotable]] = field(default_factory=list)
    advances: dict[CharacterId, dict[str, list[int]]] = field(default_factory=dict)

    def begin_month(self, month: str) -> None:
        super().begin_month(month)
        self.ratings, self.quotables, self.advances = {}, [], {}
