"""What each game adds to the command line, loaded only when a ledger plays it."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module

import click
from msgspec import Struct

from plotledger.cli.output import Block, Report
from plotledger.data.events import CharacterId, Event
from plotledger.ledger import View
from plotledger.projections.campaign import Campaign

Names = Callable[[CharacterId], str]


class Plotted(Struct, frozen=True):
    """A chart on the published page."""

    title: str
    axis: str
    # Each line's figure at a month's end.
    figures: Callable[[View], Mapping[str, int | str]]
    # Each band's name, its lower edge and its upper edge.
    bands: Callable[[View], Sequence[tuple[str, float, float]]] = lambda _: ()


class Face(Struct, frozen=True):
    add_character: click.Command
    # By the section of --help that lists them.
    commands: dict[str, Sequence[click.Command]]
    # One line for each of the game's own events; None leaves it to the core.
    describe: Callable[[Event, Names], str | None]
    sheet: Callable[[View, CharacterId], Report]
    # An event as --json shows it, where that is not as it is stored.
    data: Callable[[Event], object] = lambda event: event
    # What a receipt prints under an entry's line.
    details: Callable[[Event, Names], list[Block]] = lambda _event, _names: []
    # What a receipt adds for the months that it closes, given the state at each one's end.
    closing: Callable[[Mapping[str, Campaign], Names], Report] = lambda _ends, _names: Report(
        {}, []
    )
    # The reports that the published page shows for each month, by title.
    sections: dict[str, Callable[[View], Report]] = {}
    # By the title of the section that shows each.
    charts: dict[str, Plotted] = {}
    # Commands that need no ledger, and so work beside any.
    standalone: tuple[str, ...] = ()


def face_of(game: str) -> Face:
    face: Face = import_module(f"{__name__}.{game}").FACE
    return face
