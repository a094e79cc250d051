"""Purchases from a seat: advances, and what a player has to ask the GM for."""

from datetime import timedelta

from msgspec import UNSET

from plotledger.data.events import CharacterId
from plotledger.ledger.games.plot import commands, purchases
from plotledger.ledger.games.plot.reports.sheets import MONTHLY_LIMIT, plot_sheet
from plotledger.ledger.read.view import View
from plotledger.ledger.table.common_forms import purchase_form
from plotledger.ledger.table.forms import Answers, Field, Form, Link
from plotledger.ledger.table.game_table import MakeForm, Trait, Wish
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.dates import last_day, month_of
from plotledger.ledger.text.words import marked
from plotledger.ledger.write.command import Command, given
from plotledger.ledger.write.draft import Draft
from plotledger.projections.accounts import total
from plotledger.projections.games.plot.state import PlotCampaign


def wish(_: Draft, command: Command) -> Wish | None:
    match command:
        # A player buys one step at a time, each at the price that she is shown.
        case commands.Advance() if command.up_to is UNSET:
            return Wish(f"a step in {command.trait}", is_advance=True)
        case commands.BuyPower():
            what = f"the power {command.name}, at rank {command.rank}"
            return Wish(marked(what, {"in a Power Suit": given(command.suit, False)}))
        case commands.BuyTalent():
            kind = "language" if given(command.language, False) else "talent"
            teacher = given(command.teacher, "")
            return Wish(f"the {kind} {command.name}" + f", taught by {teacher}" * bool(teacher))
        case commands.BuyContact():
            return Wish(f"the contact {command.name}")
        case commands.BuyAlly():
            return Wish(f"the ally {command.name}, with Resources {command.resources}")
        case commands.Award():
            what = f"Quotable {command.award.title()}, for “{given(command.quote, '')}”"
            return Wish(what, is_nomination=True)
    return None


def traits(view: View, who: CharacterId) -> list[Trait]:
    sheet = plot_sheet(view, who)
    # A published sheet is still read after this month, so it names the next.
    later = f"from {last_day(month_of(view.as_of)) + timedelta(days=1):%b %Y}"
    raised = {name: int(rank) + 1 for name, rank in sheet.traits.items()}
    return [
        Trait(
            row.name,
            row.rank,
            [note for note in row.notes if note != MONTHLY_LIMIT],
            [
                Link(
                    f"to {raised[row.name]}",
                    "advance",
                    {"trait": row.name, "to": raised[row.name]},
                    price=row.next_step,
                    blocked=later * (MONTHLY_LIMIT in row.notes),
                )
            ]
            * (row.next_step is not None),
        )
        for row in sheet.rows
    ]


def on_offer(view: View, who: CharacterId) -> list[Link]:
    """What a character can buy, each at its lowest price."""
    campaign = view.state(PlotCampaign)
    sheet, rules = campaign.sheets[who], campaign.rule_table
    talent = min(
        total(purchases.talent_price(sheet, rules, language=each)) for each in (True, False)
    )
    ally = min(rules.friends.ally, rules.friends.upgrade) if sheet.contacts else rules.friends.ally
    power = total(purchases.power_price(sheet, 1, rules))
    return [
        Link(
            "A contact",
            "contact",
            detail="Someone who will do a favour",
            price=rules.friends.contact,
        ),
        Link("A talent", "talent", detail="A skill or a language", price=talent),
        Link("An ally", "ally", detail="Plus their Resources", price=ally),
        Link("A new power", "power", detail="At rank 1, and more for each rank", price=power),
    ]


def _advance(seat: SeatView, arguments: Answers) -> Form:
    (who, name), trait = seat.character(arguments), arguments.text("trait")
    rank = seat.view.state(PlotCampaign).sheets[who].traits.get(trait)
    if rank is None:
        raise NotFound("trait")
    to = arguments.number("to") or rank + 1
    command = commands.advance(name, trait, to)
    return purchase_form(f"Raise {name}'s {trait} to {to}", lambda _: command)


def _contact(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    return purchase_form(
        f"A contact for {name}",
        lambda answers: commands.buy_contact(name, answers.text("name")),
        Field("name", "Who is it?"),
    )


def _talent(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    is_learned = purchases.is_learned(seat.view.state(PlotCampaign).sheets[who])
    return purchase_form(
        f"A talent for {name}",
        lambda answers: commands.buy_talent(
            name, answers.text("name"), answers.text("teacher"), answers.flag("language")
        ),
        Field("name", "Which talent?"),
        Field("teacher", "Who teaches it?", optional=is_learned),
        Field("language", "It is a language", "switch"),
    )


def _ally(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    return purchase_form(
        f"An ally for {name}",
        lambda answers: commands.buy_ally(name, answers.text("name"), answers.text("resources")),
        Field("name", "Who is it?", hint="One who is already a contact costs less."),
        Field("resources", "Their Resources", hint="A rank, such as 10 or Good."),
    )


def _power(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    highest = seat.view.state(PlotCampaign).rule_table.power.highest_start
    return purchase_form(
        f"A new power for {name}",
        lambda answers: commands.buy_power(
            name, answers.text("name"), answers.number("rank"), answers.flag("suit") or UNSET
        ),
        Field("name", "Which power?"),
        Field("rank", "Starting rank", "number", hint=f"From 1 to {highest}."),
        Field("suit", "It is part of a Power Suit", "switch"),
    )


FORMS: dict[str, MakeForm] = {
    "advance": _advance,
    "contact": _contact,
    "talent": _talent,
    "ally": _ally,
    "power": _power,
}
