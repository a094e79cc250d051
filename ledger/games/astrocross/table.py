"""Astro Cross as it is played from a seat."""

from typing import get_args

from plotledger.data.events import CharacterId, Event
from plotledger.data.games import astrocross
from plotledger.ledger.games import table_forms as shared
from plotledger.ledger.games.astrocross import commands
from plotledger.ledger.games.astrocross.reports import astro_sheet, exhaustion_text
from plotledger.ledger.games.astrocross.rules import THIRDS, metapoints, thirds
from plotledger.ledger.read.view import View
from plotledger.ledger.table.common_forms import purchase_form
from plotledger.ledger.table.forms import Answers, Field, Form, Link, choices
from plotledger.ledger.table.game_table import GameTable, Result, Trait, Wish
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.words import faces
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft

WORDS = {
    **shared.EARNED,
    "Next step": "A third of a Metapoint, or a whole one. Values run 5, 5+, 6-, 6.",
    "Metapoint": "One whole step of a trait.",
    "Cyan": "The least success. Magenta and Yellow are better, and Black is the best.",
    "Origin Points": "What a character began with.",
    "Experience Points": "What the GM has given since.",
    "Panel": "The unit of time in a fight.",
}


def _wish(_: Draft, command: Command) -> Wish | None:
    if isinstance(command, commands.Advance):
        to = f" to {command.to}" if isinstance(command.to, int | str) else ""
        return Wish(f"a rise in {command.trait}{to}", is_advance=True)
    return shared.spend_wish(command)


def _result(event: Event) -> Result | None:
    if not isinstance(event, astrocross.ExhaustionChecked):
        return None
    detail = f"{faces(event.dice)}: " * bool(event.dice) + exhaustion_text(event)
    return Result("Exhaustion", str(sum(event.dice)), detail, verdict=event.result)


def _traits(view: View, who: CharacterId) -> list[Trait]:
    sheet = astro_sheet(view, who)

    def step(code: str, size: int, price: int) -> Link:
        to = metapoints(thirds(sheet.traits[code]) + size)
        return Link(f"to {to}", "advance", {"trait": code, "to": to}, price=price)

    return [
        Trait(
            astrocross.TRAITS[code],
            str(value),
            [code],
            [step(code, 1, sheet.next_third[code]), step(code, THIRDS, sheet.next_step[code])],
        )
        for code, value in sheet.traits.items()
    ]


def _advance(seat: SeatView, arguments: Answers) -> Form:
    (_, name), trait, to = seat.character(arguments), arguments.text("trait"), arguments.text("to")
    title = f"Raise {name}'s {astrocross.TRAITS.get(trait, 'trait')} to {metapoints(thirds(to))}"
    return purchase_form(title, lambda _: commands.advance(name, trait, to))


def _exhaustion(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    results = choices(*get_args(astrocross.Result))
    return Form(
        title=f"Exhaustion check for {name}",
        button="Roll",
        command=lambda answers: commands.exhaustion(
            name, answers.text("result"), shared.typed_dice(answers)
        ),
        about=["The GM names the check's result, and the dice say how long it lasts."],
        fields=[Field("result", "What did the GM say?", "tiles", results), shared.dice_field()],
        unavailable=seat.away(who),
        then="dice",
    )


TABLE = GameTable(
    words=WORDS,
    rolls=(commands.CheckExhaustion,),
    wish=_wish,
    result=_result,
    forms={"roll": _exhaustion, "advance": _advance, "spend": shared.spend_form},
    gm_forms={"initiative": shared.initiative_form},
    traits=_traits,
    purchases=lambda _view, _who: [shared.SPEND],
    gm_links=[shared.INITIATIVE],
)
