"""Excelsior Endeavor as it is played from a seat."""

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Event
from plotledger.data.games.excelsior import LAYOUTS, Attacked, Pool, PoolRolled
from plotledger.ledger.games import table_forms as shared
from plotledger.ledger.games.excelsior import commands
from plotledger.ledger.games.excelsior.reports import RULINGS, pool_text
from plotledger.ledger.games.excelsior.rolls import can_hurt, is_armour
from plotledger.ledger.games.excelsior.rules import OTHER
from plotledger.ledger.games.fights import foe_form
from plotledger.ledger.games.fights import table as fights
from plotledger.ledger.games.fights.commands import Ratings
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.table.common_forms import chosen
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, choices
from plotledger.ledger.table.game_table import GameTable, Result
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.typed_values import parse_int
from plotledger.ledger.text.words import counted, phrases_that_apply
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft
from plotledger.projections.games.excelsior import ExcelsiorCampaign

WORDS = {
    **shared.EARNED,
    **fights.WORDS,
    "Hero Points": "The GM gives them, and names the price of what they buy.",
    "Null": "One extra die in every roll. It rolls again on a 6, and its 1 can be a fumble.",
    "level": "Each 6 is a level of success: Green, then Yellow, then Red.",
    "fumble": "No 6 at all, and a 1 on the Null Die.",
}
HIT, HEAL = Link("Record a hit", "damage"), Link("Heal", "heal")
POOL_FIELDS = [
    Field(
        "extra", "Extra dice", hint="As the GM allows. A minus sign takes some away.", folded=True
    ),
    Field("spend", "Hero Points", "number", hint="What the GM asks for them.", folded=True),
    shared.dice_field(folded=True),
    Field("null", "Null Die", hint="With your own dice: each face that it showed.", folded=True),
]


def _result(event: Event, names: NameOf) -> Result | None:
    if not isinstance(event, Pool):
        return None
    title, detail = event.trait, f"{counted(event.levels, 'level')} from {pool_text(event)}"
    verdicts: dict[str, object] = {
        "Fumble": event.fumble,
        f"Up {counted(event.shift, 'column')}": event.shift and not event.power,
        f"Damage {event.damage}": event.power and event.colour != "White",
    }
    if isinstance(event, Attacked):
        title = f"{event.power} at {names(event.target)}"
        verdicts |= {
            "Down": event.down and event.damage,
            "Miss": not (event.levels or event.fumble),
        }
        detail += f". The GM may rule {RULINGS.get(event.colour)}" * (event.colour in RULINGS)
    elif isinstance(event, PoolRolled) and event.against is not None:
        title += f" against {event.against}"
    verdict = " · ".join(phrases_that_apply(verdicts))
    return Result(title, str(event.levels), detail, event.colour, verdict)


def _tiles(traits: dict[str, int]) -> list[Choice]:
    return [Choice(trait, trait, f"Rating {rating}") for trait, rating in traits.items()]


def _with_pool[C: commands.Roll | commands.Attack](command: C, answers: Answers) -> C:
    return replace(
        command,
        dice=shared.typed_dice(answers),
        null=shared.typed_dice(answers, "null"),
        extra=answers.number("extra"),
        spend=answers.number("spend"),
    )


def _roll(seat: SeatView, arguments: Answers) -> Form:
    who, name, view = seat.fighter(arguments)
    traits = view.state(ExcelsiorCampaign).sheets[who].traits
    has_target = bool(fights.target_field(seat, who, "", arguments).choices)
    return Form(
        title=f"Roll for {name}",
        button="Roll",
        command=lambda answers: _with_pool(
            commands.roll(
                name, answers.text("trait"), against=answers.parsed("against", parse_int)
            ),
            answers,
        ),
        fields=[
            Field("trait", "What for?", "tiles", _tiles(traits)),
            Field("against", "Resistance", "number", hint="For an opposed roll.", folded=True),
            *POOL_FIELDS,
        ],
        links=[Link("Attack", "attack", {"character": who})] * has_target,
        unavailable=seat.away(who),
        then="dice",
    )


def _attack(seat: SeatView, arguments: Answers) -> Form:
    who, name, view = seat.fighter(arguments)
    sheet = view.state(ExcelsiorCampaign).sheets[who]
    attributes, is_grid = LAYOUTS[sheet.layout], sheet.layout == "grid"
    sources = {each: rating for each, rating in sheet.traits.items() if can_hurt(each, sheet)}
    hitting = [
        each
        for each in sheet.traits
        if (each.endswith(" Accuracy") if is_grid else not is_armour(each))
    ]
    usual = [] if is_grid else [attributes[0]]
    realm = [Choice("", "As usual")] * is_grid
    named = [Choice("", "As usual"), *choices(*attributes)]
    rulings = [
        Field("defence", "Defence", "list", named, folded=True),
        Field("resist", "Resisted by", "list", named, folded=True),
        Field("armour", "Armour", "number", hint="In place of that on the sheet.", folded=True),
    ]

    def command(answers: Answers) -> commands.Attack:
        power = answers.text("power")
        trait = answers.text("trait") or ("" if power in attributes else "Physical Accuracy")
        attack = commands.attack(
            name,
            fights.target_in(seat, answers),
            trait,
            power,
            defence=answers.text("defence"),
            resist=answers.text("resist"),
            armour=answers.parsed("armour", parse_int),
        )
        return _with_pool(attack, answers)

    return Form(
        title=f"{name} attacks",
        button="Roll",
        command=command,
        fields=[
            fights.target_field(seat, who, "Whom?", arguments),
            Field("power", "What does the damage?", "tiles", _tiles(sources)),
            Field(
                "trait",
                "Rolled to hit",
                "list",
                realm + choices(*hitting),
                usual,
                hint="Usually Physical Accuracy, or that of the Power attribute." * is_grid,
                optional=is_grid,
            ),
            *POOL_FIELDS,
            *rulings * seat.is_gm,
        ],
        unavailable=seat.away(who),
    )


def _is_players(draft: Draft, command: Command) -> bool:
    """Whether a player may send this: she attacks only foes, and cannot choose their defence."""
    if not isinstance(command, commands.Attack):
        return True
    ruled = command.defence or command.resist or isinstance(command.armour, int)
    return not ruled and draft.fighter(command, command.target) in draft.references.foes


def _turn_link(seat: SeatView, who: CharacterId) -> Link | None:
    if seat.is_gm:
        return Link("Attacks", "attack", {"character": who})
    return fights.link_against(seat, who, "Attack", "attack")


def _damage(seat: SeatView, arguments: Answers) -> Form:
    return Form(
        title="Record a hit",
        button="Record it",
        command=lambda answers: commands.damage(
            chosen(seat, answers)[0],
            answers.number("rating"),
            armour=answers.parsed("armour", parse_int),
        ),
        fields=[
            fights.fighter_field(seat, "Who was hit?", arguments),
            Field("rating", "The rating of what hit them", "number"),
            Field(
                "armour", "Armour", "number", hint="In place of that on the sheet.", optional=True
            ),
        ],
    )


def _heal(seat: SeatView, arguments: Answers) -> Form:
    return Form(
        title="Heal",
        button="Record it",
        command=lambda answers: commands.heal(
            chosen(seat, answers)[0], answers.parsed("amount", parse_int)
        ),
        fields=[
            fights.fighter_field(seat, "Who?", arguments),
            Field("amount", "How much?", "number", hint="Leave it empty for all.", optional=True),
        ],
    )


def _foe_fields(seat: SeatView, old: Ratings) -> list[Field]:
    attributes = LAYOUTS[seat.view.state(ExcelsiorCampaign).rule_table.attributes.layout]
    others = [str(each.value) for each in old.values() if each.kind == OTHER][:1]
    example = f"{attributes[0]} 6"
    return [
        foe_form.ratings_field("attribute", "Attributes", example, old),
        Field("others", "Each other attribute", "number", default=others, optional=True),
        foe_form.ratings_field("power", "Powers", "Lightning 7, or Armour 2", old),
    ]


def _foe(answers: Answers) -> commands.AddFoe:
    attributes, powers = (foe_form.typed_numbers(answers, each) for each in commands.KINDS)
    others = answers.parsed("others", parse_int)
    return commands.add_foe(answers.text("name"), attributes, powers, others=others)


TABLE = GameTable(
    words=WORDS,
    rolls=(commands.Roll, commands.Attack),
    may_roll=_is_players,
    wish=lambda _, command: shared.spend_wish(command),
    result=_result,
    forms={"roll": _roll, "attack": _attack, "spend": shared.spend_form},
    gm_forms={
        **fights.GM_FORMS,
        "initiative": fights.initiative_form,
        "foe": foe_form.form_with(_foe_fields, _foe),
        "condition": fights.condition_form("slammed", "stunned", links=[HIT, HEAL]),
        "damage": _damage,
        "heal": _heal,
    },
    purchases=lambda _view, _who: [Link("Spend Hero Points", "spend", detail=shared.SPEND.detail)],
    gm_links=[HIT, HEAL],
    fight_links=[fights.ADD_FOE, fights.INITIATIVE],
    fighters=fights.fighters(_turn_link),
    corrections=foe_form.corrections,
)
