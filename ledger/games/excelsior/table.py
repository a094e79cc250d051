"""Excelsior Endeavor as it is played from a seat."""

from plotledger.data.events import Event
from plotledger.data.games.excelsior import PoolRolled
from plotledger.ledger.games import table_forms as shared
from plotledger.ledger.games.excelsior import commands
from plotledger.ledger.table.common_forms import cast_field, chosen
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link
from plotledger.ledger.table.game_table import GameTable, Result
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.typed_values import parse_int
from plotledger.ledger.text.words import counted, faces
from plotledger.projections.games.excelsior import ExcelsiorCampaign

WORDS = {
    **shared.EARNED,
    "Hero Points": "The GM gives them, and names the price of what they buy.",
    "Null": "One extra die in every roll. It rolls again on a 6, and its 1 can be a fumble.",
    "level": "Each 6 is a level of success: Green, then Yellow, then Red.",
    "fumble": "No 6 at all, and a 1 on the Null Die.",
}


def _result(event: Event) -> Result | None:
    if not isinstance(event, PoolRolled):
        return None
    title = event.trait + f" against {event.against}" * (event.against is not None)
    shift = f"Up {counted(event.shift, 'column')}" * bool(event.shift)
    detail = f"{counted(event.levels, 'level')} from {faces(event.dice)}; Null {faces(event.null)}"
    return Result(
        title, str(event.levels), detail, event.colour, "Fumble" if event.fumble else shift
    )


def _roll(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    traits = seat.view.state(ExcelsiorCampaign).sheets[who].traits
    options = [Choice(trait, trait, f"Rating {rating}") for trait, rating in traits.items()]
    return Form(
        title=f"Roll for {name}",
        button="Roll",
        command=lambda answers: commands.roll(
            name,
            answers.text("trait"),
            shared.typed_dice(answers),
            shared.typed_dice(answers, "null"),
            answers.parsed("against", parse_int),
        ),
        fields=[
            Field("trait", "What for?", "tiles", options),
            Field("against", "Resistance", "number", hint="For an opposed roll.", folded=True),
            shared.dice_field(folded=True),
            Field(
                "null",
                "Null Die",
                hint="With your own dice: each face that it showed.",
                folded=True,
            ),
        ],
        unavailable=seat.away(who),
        then="dice",
    )


def _damage(seat: SeatView, _: Answers) -> Form:
    return Form(
        title="Record a hit",
        button="Record it",
        command=lambda answers: commands.damage(
            chosen(seat, answers)[0], answers.number("rating"), armour=answers.number("armour")
        ),
        fields=[
            cast_field(seat, "Who was hit?"),
            Field("rating", "The rating of what hit them", "number"),
            Field("armour", "Their armour", "number", optional=True),
        ],
    )


def _heal(seat: SeatView, _: Answers) -> Form:
    return Form(
        title="Heal",
        button="Record it",
        command=lambda answers: commands.heal(
            chosen(seat, answers)[0], answers.parsed("amount", parse_int)
        ),
        fields=[
            cast_field(seat, "Who?"),
            Field("amount", "How much?", "number", hint="Leave it empty for all.", optional=True),
        ],
    )


TABLE = GameTable(
    words=WORDS,
    rolls=(commands.Roll,),
    wish=lambda _, command: shared.spend_wish(command),
    result=_result,
    forms={"roll": _roll, "spend": shared.spend_form},
    gm_forms={"initiative": shared.initiative_form, "damage": _damage, "heal": _heal},
    purchases=lambda _view, _who: [Link("Spend Hero Points", "spend", detail=shared.SPEND.detail)],
    gm_links=[shared.INITIATIVE, Link("Record a hit", "damage"), Link("Heal", "heal")],
)
