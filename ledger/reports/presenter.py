"""What each game gives the reports, loaded only when a ledger plays it."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Protocol

from msgspec import Struct

from plotledger.data.entries import FoeSheet
from plotledger.data.events import CharacterId, Event
from plotledger.ledger.read.view import View
from plotledger.ledger.rules.registry import GAMES
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.campaign import Campaign

NameOf = Callable[[CharacterId], str]
# An event as JSON shows it.
EventData = Event | dict[str, object]


class GameSheet(Report):
    """The part of a character's sheet that is the game's own."""

    traits: Mapping[str, int | str]


class SheetFile(Report):
    """A character as the text of a TOML file, from which another campaign can add them."""

    toml: str
    # A sentence for each thing that the file cannot hold.
    left_behind: list[str]

    def blocks(self) -> list[Block]:
        notes = [f"# {each}" for each in self.left_behind]
        return [*notes, *[""] * bool(notes), *self.toml.rstrip().split("\n")]


class Band(Struct, frozen=True):
    """A named stretch of a chart's scale."""

    name: str
    low: float
    high: float


class ChartSource(Struct, frozen=True):
    """Where a chart's figures come from."""

    title: str
    meaning: str
    # Each line's figure at a month's end.
    figures: Callable[[View], Mapping[str, int | str]]
    bands: Callable[[View], list[Band]] = lambda _: []
    by_player: bool = False


class Explain(Protocol):
    def __call__(self, view: View, character: str, month: str, *, ballots: bool) -> Report: ...


class FightPresenter[State: Campaign](Struct, frozen=True, kw_only=True):
    """Those who are in a fight, in words."""

    # Health, exhaustion and conditions, as anyone at the table may know them.
    state: Callable[[State, CharacterId], list[str]]
    # Before the die. None where a sheet gives none.
    initiative: Callable[[State, CharacterId], int | None] = lambda _state, _who: None
    # A stored value as people read it.
    shown: Callable[[int], int | str] = int
    # For the GM alone, a foe's ratings and what follows from them.
    sheet_text: Callable[[FoeSheet], str]
    figures: Callable[[State, CharacterId], list[str]] = lambda _state, _who: []


class GamePresenter(Struct, frozen=True, kw_only=True):
    """A game's events and state, in words."""

    # One line for each of the game's own events. None leaves it to the core.
    describe: Callable[[Event, NameOf], str | None]
    sheet: Callable[[View, CharacterId], GameSheet]
    # None where a character cannot be added from a file.
    sheet_file: Callable[[View, CharacterId], SheetFile] | None = None
    # How a month's payout came about. Without one, the month's entries are itemised.
    explain: Explain | None = None
    # An event as JSON shows it, where that is not as it is stored.
    data: Callable[[Event], EventData] = lambda event: event
    # What a receipt says under an entry's line.
    details: Callable[[Event, NameOf], Report | None] = lambda _event, _names: None
    # What a receipt says of a commit as a whole.
    findings: Callable[[Commit], list[Report]] = lambda _: []
    # The reports that the players are shown for each month, by title.
    sections: dict[str, Callable[[View], Report]] = {}
    charts: tuple[ChartSource, ...] = ()
    # None in a game without them.
    fights: FightPresenter[Any] | None = None
    # What an audit of the players' copy has to take on trust.
    unchecked: str


def presenter_for(game: str) -> GamePresenter:
    presenter: GamePresenter = import_module(f"{GAMES[game]}.reports").PRESENTER
    return presenter
