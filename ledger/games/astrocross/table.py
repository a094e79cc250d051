"""Astro Cross as it is played from a seat."""

from typing import cast, get_args

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Event
from plotledger.data.games import astrocross
from plotledger.ledger.games import table_forms as shared
from plotledger.ledger.games.astrocross import commands
from plotledger.ledger.games.astrocross.reports import (
    astro_sheet,
    checks_of,
    exhaustion_text,
    values_note,
)
from plotledger.ledger.games.astrocross.rules import THIRDS, metapoints, thirds
from plotledger.ledger.games.fights import foe_form
from plotledger.ledger.games.fights import table as fights
from plotledger.ledger.games.fights.commands import Ratings
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.table.common_forms import purchase_form
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, choices
from plotledger.ledger.table.game_table import GameTable, Result, Trait, Wish
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.words import faces, marked
from plotledger.ledger.write.command import Command, given
from plotledger.ledger.write.draft import Draft
from plotledger.projections.games.astrocross import AstroCampaign

WORDS = {
    **shared.EARNED,
    **fights.WORDS,
    "Next step": "A third of a Metapoint, or a whole one. Values run 5, 5+, 6-, 6.",
    "Metapoint": "One whole step of a trait.",
    "Cyan": "The GM names each result: one of three Fails, or Cyan, Magenta, Yellow or Black.",
    "Origin Points": "What a character began with.",
    "Experience Points": "What the GM has given since.",
    "Panel": "The unit of time in a fight.",
}
RESULT = Field("result", "What did the GM say?", "tiles", choices(*get_args(astrocross.Result)))
EXHAUSTION = Link("Exhaustion check", "exhaustion")
ABILITY = Link("A Skill or a Power", "ability", detail="At a price that the GM has named")


def _wish(_: Draft, command: Command) -> Wish | None:
    if isinstance(command, commands.Advance):
        to = f" to {command.to}" if isinstance(command.to, int | str) else ""
        return Wish(f"a rise in {command.trait}{to}", is_advance=True)
    if isinstance(command, commands.BuyAbility):
        marks = {f"at {command.value}": isinstance(command.value, int | str)}
        marks |= {f"{use} +{amount}": True for use, amount in given(command.raises, {}).items()}
        return Wish(marked(f"the {command.what} {command.name}", marks))
    return shared.spend_wish(command)


def _result(event: Event, names: NameOf) -> Result | None:
    if isinstance(event, astrocross.Acted):
        against = f"against {names(event.target)}" if event.target else ""
        initials = "".join(word[0] for word in event.result.split())
        return Result(event.action, initials, against, verdict=event.result)
    if not isinstance(event, astrocross.ExhaustionChecked):
        return None
    detail = (
        f"{faces(event.dice)}: " * bool(event.dice) + exhaustion_text(event) + values_note(event)
    )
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


def _ability(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    uses: tuple[commands.Use, ...] = get_args(commands.Use)
    return purchase_form(
        f"A Skill or a Power for {name}",
        lambda answers: commands.buy_ability(
            name,
            cast(commands.AbilityKind, answers.text("kind")),
            answers.text("name"),
            answers.number("amount"),
            answers.text("value") or None,
            {use: answers.text(use) for use in uses if answers.flag(use)},
        ),
        Field("name", "What is it called?"),
        Field(
            "kind", "What is it?", "tiles", [Choice(each, each.title()) for each in commands.KINDS]
        ),
        Field("amount", "The GM's price", "number"),
        Field("value", "Its value", hint="Such as 3 or 3+.", optional=True),
        *(Field(use, f"Adds to {use}", folded=True) for use in uses),
    )


def _action(seat: SeatView, arguments: Answers) -> Form:
    who, name, view = seat.fighter(arguments)
    sheet = astro_sheet(view, who)
    values = {astrocross.TRAITS[code]: value for code, value in sheet.traits.items()}
    values |= {each: ability.value for each, ability in sheet.abilities.items()}
    used = [Choice(each, f"{each} {value}") for each, value in values.items()]
    return Form(
        title=f"{name} acts",
        button="Record it",
        command=lambda answers: commands.action(
            name,
            ": ".join([answers.text("trait"), *answers.all("words")[:1]]),
            answers.text("result"),
            fights.target_in(seat, answers),
        ),
        fields=[
            Field("trait", "With what?", "list", used),
            *fights.or_nobody(fights.target_field(seat, who, "Against", arguments)),
            RESULT,
            Field("words", "What happened?", folded=True),
        ],
        links=[replace(EXHAUSTION, arguments={"character": who})],
        unavailable=seat.away(who),
        then="home" if seat.is_gm else "dice",
    )


def _exhaustion(seat: SeatView, arguments: Answers) -> Form:
    who, name, view = seat.fighter(arguments)
    checks = checks_of(view.state(AstroCampaign), who)
    ways = [Choice(each, each.title(), text.partition(": ")[2]) for each, text in checks.items()]
    return Form(
        title=f"Exhaustion check for {name}",
        button="Roll",
        command=lambda answers: commands.exhaustion(
            name,
            answers.text("result"),
            shared.typed_dice(answers),
            answers.text("movement") == "swimming",
        ),
        about=["The GM names the check's result, and the dice say how long it lasts."],
        fields=[
            Field("movement", "Doing what?", "tiles", ways, ["running"]),
            RESULT,
            shared.dice_field(),
        ],
        unavailable=seat.away(who),
        then="home" if seat.is_gm else "dice",
    )


def _panels(_seat: SeatView, _: Answers) -> Form:
    return Form(
        title="Panels pass",
        button="Record it",
        command=lambda answers: commands.panels(answers.number("count")),
        about=["They count against everyone's exhaustion."],
        fields=[Field("count", "How many?", "number", default=["1"])],
    )


def _turn_link(seat: SeatView, who: CharacterId) -> Link | None:
    if seat.is_gm:
        return Link("Acts", "roll", {"character": who})
    return fights.link_against(seat, who, "Act", "roll")


def _foe_fields(_: SeatView, old: Ratings) -> list[Field]:
    kinds = {"trait": "AGI 5+", "skill": "Gunnery 3", "power": "Jets 4"}
    return [
        foe_form.ratings_field(kind, f"{kind.title()}s", example, old, metapoints)
        for kind, example in kinds.items()
    ]


def _foe(answers: Answers) -> commands.AddFoe:
    abilities = [
        commands.Ability(name, cast(commands.AbilityKind, kind), value)
        for kind in commands.KINDS
        for name, value in foe_form.typed_ratings(answers, kind).items()
    ]
    return commands.add_foe(
        answers.text("name"), foe_form.typed_ratings(answers, "trait"), abilities
    )


TABLE = GameTable(
    words=WORDS,
    rolls=(commands.Act, commands.CheckExhaustion),
    wish=_wish,
    result=_result,
    forms={
        "roll": _action,
        "exhaustion": _exhaustion,
        "advance": _advance,
        "ability": _ability,
        "spend": shared.spend_form,
    },
    gm_forms={
        **fights.GM_FORMS,
        "initiative": fights.initiative_form,
        "foe": foe_form.form_with(_foe_fields, _foe),
        "condition": fights.condition_form(links=[EXHAUSTION]),
        "panels": _panels,
    },
    traits=_traits,
    purchases=lambda _view, _who: [ABILITY, shared.SPEND],
    fight_links=[fights.ADD_FOE, fights.INITIATIVE, Link("Panels pass", "panels")],
    fighters=fights.fighters(_turn_link),
    corrections=foe_form.corrections,
)
