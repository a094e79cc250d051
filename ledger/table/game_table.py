"""What each game gives the table, loaded only when a ledger plays it."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Event
from plotledger.data.private import Seat
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.rules.registry import GAMES
from plotledger.ledger.table.forms import Answers, Form, Link, Task
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft

if TYPE_CHECKING:
    from plotledger.ledger.table.seat_view import SeatView

MakeForm = Callable[["SeatView", Answers], Form]


class Result(Struct, frozen=True):
    """A roll, to be taken in at a glance."""

    title: str
    figure: str
    detail: str
    colour: str = ""
    verdict: str = ""


class Trait(Struct, frozen=True):
    """One line of a sheet, with the steps that can be bought."""

    name: str
    value: str
    notes: Sequence[str] = ()
    steps: Sequence[Link] = ()


class Fighter(Struct, frozen=True):
    """One line of a fight's order of play, as one seat sees it."""

    name: str
    # Empty before the roll, and for a foe.
    initiative: str
    is_foe: bool
    is_out: bool
    state: Sequence[str]
    # For the GM alone, the first of the figures that follow from a foe's ratings.
    figures: Sequence[str]
    # What the seat most likely wants to do about them, and for the GM the way to all the rest.
    move: Link | None
    more: Link | None


class Working(Struct, frozen=True):
    """One line of a character's month, with its arithmetic and the entries that it rests on."""

    label: str
    amount: int
    texts: Sequence[str]
    entries: Sequence[int]


class Wish(Struct, frozen=True):
    """Something that a player wants to buy, as the GM is asked for it."""

    what: str
    # An advance needs no consent from the GM, unless a house rule says that it does.
    is_advance: bool = False
    # It may be asked for on behalf of another's character.
    is_nomination: bool = False


class SeatCommand(Command, frozen=True):
    """One of a game's commands that makes its own checks on the seat that sends it."""

    def stage_for(self, draft: Draft, seat: Seat) -> Sequence[Report] | None:
        raise NotImplementedError


class GameTable(Struct, frozen=True, kw_only=True):
    """A game as it is played from a seat."""

    # What the game's words mean.
    words: Mapping[str, str]
    # The commands that a player may send for her own character, in tonight's session.
    rolls: tuple[type[Command], ...]
    # A further check on one of those commands, as she has filled it in.
    may_roll: Callable[[Draft, Command], bool] = lambda _draft, _command: True
    # The purchase or the request that a command is. None if a player may not send it.
    wish: Callable[[Draft, Command], Wish | None]
    result: Callable[[Event, NameOf], Result | None]
    # By name. The one called "roll" is the page for dice.
    forms: Mapping[str, MakeForm]
    gm_forms: Mapping[str, MakeForm] = {}
    # Those of `forms` that a guest may use too.
    guest_forms: Sequence[str] = ()
    # A sheet's lines. With none, the sheet is shown as it is printed.
    traits: Callable[[View, CharacterId], list[Trait]] = lambda _view, _who: []
    # What else a character can buy or ask for.
    purchases: Callable[[View, CharacterId], list[Link]]
    # Other forms that are always at hand, for a player and for the GM.
    links: Sequence[Link] = ()
    gm_links: Sequence[Link] = ()
    tasks: Callable[[SeatView], list[Task]] = lambda _: []
    # Those in a session's fight, if it has one.
    fighters: Callable[[SeatView, int], list[Fighter]] = lambda _seat, _session: []
    # The GM's forms for running a fight.
    fight_links: Sequence[Link] = ()
    # What can still be done about a player's last roll.
    after_roll: Callable[[SeatView, Entry], list[Link]] = lambda _seat, _entry: []
    # The GM's own ways to correct an entry. The main one is offered with a ruling too.
    corrections: Callable[[Entry], list[Link]] = lambda _: []
    # How each of a month's payouts came about. Without it, a month's entries are itemised.
    workings: Callable[[View, str], Callable[[CharacterId], list[Working]]] | None = None
    # What a character's rolls have added up to, by title.
    records: Callable[[View, CharacterId], dict[str, Report]] = lambda _view, _who: {}
    # Whether a later version of an entry is part of play, and no correction of the first.
    is_routine: Callable[[Entry, Entry], bool] = lambda _first, _later: False


def table_for(game: str) -> GameTable:
    table: GameTable = import_module(f"{GAMES[game]}.table").TABLE
    return table
