"""Plops as it is played from a seat."""

from typing import cast, get_args

from msgspec import UNSET
from msgspec.structs import replace

from plotledger.data.events import CharacterId, Event
from plotledger.data.games.plops import CORE_DICE, Category, Class, TaskRolled
from plotledger.ledger.games import table_forms as shared
from plotledger.ledger.games.fights import foe_form
from plotledger.ledger.games.fights import table as fights
from plotledger.ledger.games.fights.commands import Ratings
from plotledger.ledger.games.plops import commands
from plotledger.ledger.games.plops.episodes import over_cap
from plotledger.ledger.games.plops.reports import contest, dice_text, plops_sheet, traits_used
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.table.common_forms import purchase_form
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, Task, choices
from plotledger.ledger.table.game_table import GameTable, Result, Trait, Wish
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.names import same
from plotledger.ledger.text.typed_values import parse_int
from plotledger.ledger.text.words import counted, marked
from plotledger.ledger.write.command import Command, given
from plotledger.ledger.write.draft import Draft
from plotledger.projections.games.plops import PlopsCampaign

WORDS = {
    **shared.EARNED,
    **fights.WORDS,
    "Plops": "Points for development between episodes, and for a helping hand during one.",
    CORE_DICE: "The dice in every roll, before those of the traits that apply.",
    "episode": "One session or several. Most development has to wait until the GM ends it.",
    "Unusual": "Outside the character's background, and so dearer.",
}
AFTER_EPISODE = "after the episode"
# The kinds that a roll can use, each with its title and an example.
ROLLED = {
    "stat": ("Stat", "Strength 3"),
    "talent": ("Talent", "Athletic 1"),
    "focus": ("Focus", "Pilot 2"),
    "group": ("Group skill", "Languages 1"),
    "skill": ("Skill", "Docking 7"),
}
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
    to = command.to if isinstance(command.to, int) else traits[name].value + 1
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


def _result(event: Event, names: NameOf) -> Result | None:
    if not isinstance(event, TaskRolled):
        return None
    verdict = " · ".join(filter(None, ("Re-roll" * event.reroll, contest(event, names))))
    return Result(traits_used(event), str(event.total), dice_text(event), verdict=verdict)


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
    who, name, view = seat.fighter(arguments)
    campaign = view.state(PlopsCampaign)
    sheet, rules = campaign.sheets[who], campaign.rule_table
    owned = {
        kind: {trait: each.value for trait, each in sheet.traits.items() if each.category == kind}
        for kind in ROLLED
    }
    fields = [
        Field(
            kind,
            ROLLED[kind][0],
            "tiles",
            [Choice("", "None"), *(Choice(each, each, f"{add:+}") for each, add in found.items())],
            [""],
            optional=True,
        )
        for kind, found in {**owned, "skill": sheet.skills}.items()
        if found
    ]
    rivals = fights.target_field(seat, who, "Against the last roll of", arguments)
    answerable = [
        replace(each, detail=str(campaign.last_totals[int(each.value)]))
        for each in rivals.choices
        if int(each.value) in campaign.last_totals
    ]
    boost, reroll = rules.price.boost, rules.price.reroll
    extra = f"Each step buys {rules.episode.boost_dice}, for {counted(boost, 'Plop')}."
    paid_for = [
        Field("boosts", "Extra dice", "scale", choices(*range(4)), ["0"], hint=extra),
        Field("reroll", "This is a re-roll", "switch", hint=f"It costs {counted(reroll, 'Plop')}."),
    ]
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
            answers.text("group"),
            fights.target_in(seat, answers),
        ),
        about=[f"Roll {sheet.traits[CORE_DICE].value} Core Dice, and those chosen here."],
        fields=[
            *fights.or_nobody(replace(rivals, choices=answerable)),
            *fields,
            *paid_for * (who not in campaign.foes),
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


def _turn_link(seat: SeatView, who: CharacterId) -> Link | None:
    if seat.is_gm:
        return Link("Rolls", "roll", {"character": who})
    has_rolled = who in seat.view.state(PlopsCampaign).last_totals
    return fights.link_against(seat, who, "Answer", "roll") if has_rolled else None


def _foe_fields(seat: SeatView, old: Ratings) -> list[Field]:
    usual = seat.view.state(PlopsCampaign).rule_table.start.core
    core = old[CORE_DICE].value if old else usual
    return [
        Field("core", CORE_DICE, "number", default=[str(core)]),
        *(
            foe_form.ratings_field(kind, title, example, old)
            for kind, (title, example) in ROLLED.items()
        ),
    ]


def _foe(answers: Answers) -> commands.AddFoe:
    typed = {kind: foe_form.typed_numbers(answers, kind) for kind in ROLLED}
    skills = typed.pop("skill")
    traits = [
        (name, commands.Trait(cast(Category, kind), value))
        for kind, values in typed.items()
        for name, value in values.items()
    ]
    return commands.add_foe(answers.text("name"), answers.parsed("core", parse_int), traits, skills)


def _advance(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    trait, to = arguments.text("trait"), arguments.number("to")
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
            name, answers.text("name"), answers.flag("focus") or UNSET, answers.flag("unusual")
        ),
        Field("name", "Which skill?"),
        Field("focus", "It is within a focus", "switch", hint="A skill that was stays so."),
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
                f"Episode {each} is on air",
                ["It goes on in the next session, until you end it."],
                [Link("End it", "end-episode", {"session": each})],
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
    gm_forms={
        **fights.GM_FORMS,
        "foe": foe_form.form_with(_foe_fields, _foe),
        "condition": fights.condition_form(),
        "end-episode": _end_episode,
    },
    fight_links=[fights.ADD_FOE],
    fighters=fights.fighters(_turn_link),
    corrections=foe_form.corrections,
    traits=_traits,
    purchases=_on_offer,
    tasks=_tasks,
)
