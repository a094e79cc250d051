"""The order of play in words, for the games that have initiative."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from plotledger.data.events import CharacterId, InitiativeRolled
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.text.report import Block, Heading, Report, Table


def initiative_text(
    event: InitiativeRolled, names: NameOf, shown: Callable[[int], str] = str
) -> str:
    order = sorted(
        zip(event.totals, event.characters, event.dice, strict=False), key=lambda each: -each[0]
    )
    turns = (f"{names(who)} {shown(total)} (rolled {die})" for total, who, die in order)
    return f"Initiative: {', '.join(turns)}"


class Turn(Struct, frozen=True):
    character: str
    # Before the die. None if the sheet lacks what it is made from.
    initiative: int | str | None


class TurnOrder(Report):
    session: int
    order: list[Turn]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"Session {self.session}, before the die")
        rows = [(each.character, each.initiative or "-") for each in self.order]
        yield Table(("Character", ">Initiative"), rows)


def turn_order(
    view: View,
    session: int | None,
    base: Callable[[CharacterId], int | None],
    shown: Callable[[int], int | str] = int,
) -> TurnOrder:
    number, held = view.session(session)
    bases = sorted(((who, base(who)) for who in held.players), key=lambda each: -(each[1] or 0))
    return TurnOrder(
        number,
        [Turn(view.name_of(who), None if value is None else shown(value)) for who, value in bases],
    )
