"""Plops as it is played from a seat."""

from typing import cast, get_args

from plotledger.data.events import CharacterId, Event
from plotledger.data.games.plops import CORE_DICE, Category, Class, TaskRolled
from plotledger.ledger.games import table_forms as shared
from plotledger.ledger.games.plops import commands
from plotledger.ledger.games.plops.episodes import over_cap
from plotledger.ledger.games.plops.reports import plops_sheet
from plotledger.ledger.read.view import View
from plotledger.ledger.table.common_forms import purchase_form
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, Task, choices
from plotledger.ledger.table.game_table import GameTable, Result, Trait, Wish
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.names import same
from plotledger.ledger.text.words import counted, faces, listed, marked
from plotledger.ledger.write.command import Command, given
from plotledger.ledger.write.draft import Draft
from plotledger.projections.games.plops import PlopsCampaign

WORDS = {
    **shared.EARNED,
    "Plops": "Points for development between episodes, and for a helping hand during one.",
    CORE_DICE: "The dice in every roll, before those of a stat, a talent and a focus.",
    "episode": "A session. Most development has to wait until the GM ends it.",
    "Unusual": "Outside the character's background, and so dearer.",
}
AFTER_EPISODE = "after the episode"
CLASSES = Field(
    "classes",
    "Is it any of these? Each costs more.",
    "ticks",
    [Choice(each, each.title()) for each in get_args(Class)],
    optional=True,
)


def _development(draft: Draft, command: commands.Develop) -> Wish:
    """A plain step is an advance. A new trait, or a stat that needs the GM's reason, is not."""
    campaign, who = draft.history.latest, draft.character(command.character)
    assert isinstance(campaign, PlopsCampaign)
    traits, classes = campaign.sheets[who].traits, given(command.classes, ())
    if not (name := same(command.name, traits)):
        return Wish(marked(f"the {command.category} {command.name}", dict.fromkeys(classes, 1)))
    to = given(command.to, None) or traits[name].value + 1
    needs_reason = to > traits[CORE_DICE].value or who in campaign.on_air
    is_plain = not (classes or (command.category == "stat" and needs_reason))
    return Wish(f"{name} at {to}", is_advance=is_plain)


def _wish(draft: Draft, command: Command) -> Wish | None:
    match command:
        case commands.Develop():
            return _development(draft, command)
        case commands.BuyOptionalStat():
            classes = {str(each): True for each in given(command.classes, ())}
            return Wish(marked(f"the optional stat {command.name}", classes))
        case commands.BuySkill(dice=None):
            marks = {"in a focus": command.in_focus is True, "unusual": command.unusual is True}
            return Wish(marked(f"a bonus to the skill {command.name}", marks))
        case commands.BuyProp():
            marks = {"the player's own design": command.player_designed is True}
            return Wish(marked(f"the prop {command.name}", marks))
    return shared.spend_wish(command)


def _result(event: Event) -> Result | None:
    if not isinstance(event, TaskRolled):
        return None
    title = listed(filter(None, (event.stat, event.talent, event.focus, event.skill))) or CORE_DICE
    bonus = event.total - sum(event.dice)
    detail = faces(event.dice) + f", and {bonus} for the skill" * bool(bonus)
    return Result(title, str(event.total), detail, verdict="Re-roll" * event.reroll)


def _traits(view: View, who: CharacterId) -> list[Trait]:
    sheet = plops_sheet(view, who)

    def step(name: str, value: int, price: int) -> Link:
        waits = sheet.episode and sheet.kinds[name].category != "stat"
        which: dict[str, int | str] = {"trait": name, "to": value + 1}
        blocked = AFTER_EPISODE if waits else ""
        return Link(f"to {value + 1}", "advance", which, price=price, blocked=blocked)

    return [
        Trait(name, str(value), list(filter(None, (kind, remarks))), [step(name, value, price)])
        for name, kind, value, price, remarks in sheet.rows()
    ]


def _on_offer(view: View, who: CharacterId) -> list[Link]:
    campaign = view.state(PlopsCampaign)
    prices, blocked = campaign.rule_table.price, AFTER_EPISODE * (who in campaign.on_air)
    return [
        Link(
            "A skill", "skill", detail="A bonus, rolled once", price=prices.skill, blocked=blocked
        ),
        Link("A prop", "prop", detail="More if you design it", price=prices.prop),
        Link("A new trait", "trait", detail="A stat, a talent, a focus or a group skill"),
        shared.SPEND,
    ]


def _roll(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    campaign = seat.view.state(PlopsCampaign)
    sheet, rules = campaign.sheets[who], campaign.rule_table
    owned = {
        kind: {trait: each.value for trait, each in sheet.traits.items() if each.category == kind}
        for kind in ("stat", "talent", "focus")
    }
    fields = [
        Field(
            kind,
            kind.title(),
            "tiles",
            [Choice("", "None"), *(Choice(each, each, f"{add:+}") for each, add in found.items())],
            [""],
            optional=True,
        )
        for kind, found in {**owned, "skill": sheet.skills}.items()
        if found
    ]
    boost, reroll = rules.price.boost, rules.price.reroll
    return Form(
        title=f"Roll for {name}",
        button="Roll",
        command=lambda answers: commands.roll(
            name,
            answers.text("stat"),
            answers.text("talent"),
            answers.text("focus"),
            answers.text("skill"),
            answers.number("boosts"),
            answers.flag("reroll"),
            shared.typed_dice(answers),
        ),
        about=[f"Roll {sheet.traits[CORE_DICE].value} Core Dice, and those chosen here."],
        fields=[
            *fields,
            Field(
                "boosts",
                "Extra dice",
                "scale",
                choices(*range(4)),
                ["0"],
                hint=f"Each step buys {rules.episode.boost_dice}, for {counted(boost, 'Plop')}.",
            ),
            Field(
                "reroll", "This is a re-roll", "switch", hint=f"It costs {counted(reroll, 'Plop')}."
            ),
            shared.dice_field(folded=True),
            Field("boost", "", "hidden", default=[str(boost)]),
            Field("again", "", "hidden", default=[str(reroll)]),
        ],
        price=lambda answers: (
            answers.number("boosts") * answers.number("boost")
            + answers.flag("reroll") * answers.number("again")
        ),
        unavailable=seat.away(who),
        then="dice",
    )


def _advance(seat: SeatView, arguments: Answers) -> Form:
    (who, name), trait, to = (
        seat.character(arguments),
        arguments.text("trait"),
        arguments.number("to"),
    )
    if not (own := seat.view.state(PlopsCampaign).sheets[who].traits.get(trait)):
        raise NotFound("trait")
    # A stat may need a reason, and the GM's own purchase is one.
    reason = "The GM allowed it" if seat.is_gm and own.category == "stat" else ""
    command = commands.develop(name, own.category, trait, to, reason=reason)
    return purchase_form(f"Take {name}'s {trait} to {to}", lambda _: command)


def _trait(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    kinds = [
        *(Choice(each, each.title(), "At 1") for each in get_args(Category) if each != "core"),
        Choice("optional", "Optional stat", "At 0"),
    ]

    def command(answers: Answers) -> Command:
        kind, classes = answers.text("kind"), cast(list[Class], answers.all("classes"))
        if kind == "optional":
            return commands.buy_optional_stat(name, answers.text("name"), classes)
        return commands.develop(name, cast(Category, kind), answers.text("name"), classes=classes)

    fields = Field("name", "What is it called?"), Field("kind", "What is it?", "tiles", kinds)
    return purchase_form(f"A new trait for {name}", command, *fields, CLASSES)


def _skill(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    return purchase_form(
        f"A skill for {name}",
        lambda answers: commands.buy_skill(
            name, answers.text("name"), answers.flag("focus"), answers.flag("unusual")
        ),
        Field("name", "Which skill?"),
        Field("focus", "It is within a focus", "switch"),
        Field("unusual", "It is Unusual", "switch"),
    )


def _prop(seat: SeatView, arguments: Answers) -> Form:
    _, name = seat.character(arguments)
    return purchase_form(
        f"A prop for {name}",
        lambda answers: commands.buy_prop(name, answers.text("name"), answers.flag("designed")),
        Field("name", "What is it?"),
        Field("designed", "The player designs it", "switch"),
    )


def _end_episode(_: SeatView, arguments: Answers) -> Form:
    number = arguments.number("session")
    return Form(
        title=f"End episode {number}",
        button="End it",
        command=lambda _: commands.end_episode(number),
        about=["Its cast is paid, and can develop again."],
    )


def _tasks(seat: SeatView) -> list[Task]:
    campaign = seat.view.state(PlopsCampaign)
    if seat.is_gm:
        return [
            Task(
                f"Episode {each} is on air", [], [Link("End it", "end-episode", {"session": each})]
            )
            for each in sorted({*campaign.on_air.values()})
        ]
    return [
        Task(f"{campaign.name_of(who)} is over the cap", [f"Spend {over} before the next episode."])
        for who in seat.own
        if (over := over_cap(campaign, who))
    ]


TABLE = GameTable(
    words=WORDS,
    rolls=(commands.Roll,),
    wish=_wish,
    result=_result,
    forms={
        "roll": _roll,
        "advance": _advance,
        "trait": _trait,
        "skill": _skill,
        "prop": _prop,
        "spend": shared.spend_form,
    },
    gm_forms={"end-episode": _end_episode},
    traits=_traits,
    purchases=_on_offer,
    tasks=_tasks,
)
