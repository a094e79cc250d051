"""Rolls and stunts from a seat."""

from msgspec import UNSET

from plotledger.data.events import CharacterId, Event
from plotledger.data.games.plot import Feat, StuntAttempted
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot import commands, feats
from plotledger.ledger.games.plot.purchases import powers_of
from plotledger.ledger.games.plot.reports import RollAverages, Stunts, dice, stunts
from plotledger.ledger.games.ranks import rank_name
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link
from plotledger.ledger.table.game_table import Result
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.report import Report
from plotledger.ledger.text.typed_values import parse_d100
from plotledger.ledger.text.words import counted, phrases_that_apply
from plotledger.ledger.write.command import Command
from plotledger.projections.games.plot.state import PlotCampaign

SHIFTS = [
    Choice(str(shift or ""), f"{shift:+}".replace("-", "−") if shift else "None")
    for shift in range(-6, 7)
]


def result(event: Event, _: NameOf) -> Result | None:
    if not isinstance(event, Feat):
        return None
    shift = f" ({event.shift:+})" * bool(event.shift)
    facts = {
        f"{event.natural} on the die and {event.spend} Plot": event.spend,
        f"on {event.column}{shift}": event.column,
    }
    title, verdict = getattr(event, "trait", "") or "d100", ""
    if isinstance(event, StuntAttempted):
        title, verdict = event.name, "Success" if event.success else f"Needed {event.needed}"
        verdict = "Mastered" if event.mastered else verdict
    figure, detail = str(event.result or event.natural), ", ".join(phrases_that_apply(facts))
    return Result(title, figure, detail, event.colour, verdict)


def records(view: View, who: CharacterId) -> dict[str, Report]:
    character, tried = view.campaign.characters[who], stunts(view)
    own = [each for each in tried.stunts if each.character == character.name]
    luck = [each for each in dice(view).players if each.player == character.player]
    found: dict[str, Report] = {"Dice": RollAverages(luck)} if luck else {}
    return found | {"Stunts": Stunts(own, tried.goal)}


def _feat_fields(rules: PlotRules) -> list[Field]:
    return [
        Field(
            "announce",
            "Announce Plot",
            "switch",
            hint=f"Costs 1 Plot, for +{rules.roll.bonus}. You can add more once you see the die.",
            docked=True,
        ),
        Field(
            "die",
            "Your own die",
            "number",
            hint="Leave it empty, and it is rolled for you. A die that you type is marked so.",
            optional=True,
            docked=True,
        ),
        Field("shift", "Column shift", "list", SHIFTS, hint="If the GM gives one.", folded=True),
        Field("fee", "", "hidden", default=[str(rules.stunt.fee)]),
    ]


def roll_form(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    campaign = seat.view.state(PlotCampaign)
    rules = campaign.rule_table
    traits = [
        Choice(f"trait:{trait}", trait, rank_name(rank, rules.ranks))
        for trait, rank in campaign.sheets[who].traits.items()
    ]
    stunts = [
        Choice(f"stunt:{stunt}", stunt, f"Stunt: {rules.stunt.fee} Plot, needs {need}")
        for stunt, each in campaign.stunts[who].items()
        if not each.mastered and (need := feats.needed(each, rules))
    ]

    def command(answers: Answers) -> Command:
        kind, _, chosen = answers.text("what").partition(":")
        die, spend = answers.parsed("die", parse_d100), int(answers.flag("announce"))
        shift = answers.number("shift")
        if kind == "stunt":
            return commands.stunt(name, chosen, roll=die, shift=shift, spend=spend)
        dice = () if die is None else (die,)
        return commands.roll(name, *dice, trait=chosen or UNSET, shift=shift, spend=spend)

    options = [*traits, *stunts, Choice("bare", "Just a d100", "No colour")]
    new_stunt = [Link("Try a new stunt", "stunt", {"character": who})]
    return Form(
        title=f"Roll for {name}",
        button="Roll",
        command=command,
        fields=[
            Field("what", "What for?", "tiles", options),
            *_feat_fields(rules),
        ],
        price=lambda answers: _price(answers, answers.text("what").startswith("stunt:")),
        unavailable=seat.away(who),
        links=new_stunt if powers_of(campaign.sheets[who]) else [],
        then="dice",
    )


def _price(answers: Answers, is_stunt: bool) -> int:
    return answers.number("fee") * is_stunt + answers.flag("announce")


def stunt_form(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    campaign = seat.view.state(PlotCampaign)
    rules, sheet = campaign.rule_table, campaign.sheets[who]
    powers = [
        Choice(power, power, rank_name(sheet.traits[power], rules.ranks))
        for power in powers_of(sheet)
        if power not in campaign.stunts[who]
    ]
    return Form(
        title=f"A new stunt for {name}",
        button=f"Pay {rules.stunt.fee} Plot and roll",
        command=lambda answers: commands.stunt(
            name,
            answers.text("name"),
            answers.text("power"),
            answers.parsed("die", parse_d100),
            shift=answers.number("shift"),
            spend=int(answers.flag("announce")),
        ),
        about=[
            f"Each attempt costs {rules.stunt.fee} Plot, win or lose, and the first needs Red. "
            f"After {counted(rules.stunt.mastered_after, 'success', 'successes')} it is a power."
        ],
        fields=[
            Field("name", "What is it called?"),
            Field("power", "Which power does it come from?", "tiles", powers),
            *_feat_fields(rules),
        ],
        price=lambda answers: _price(answers, is_stunt=True),
        unavailable=seat.away(who),
        then="dice",
    )
