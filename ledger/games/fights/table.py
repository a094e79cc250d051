"""A fight as it is run from a seat: who is in it, whom they can target, and the GM's rulings."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from plotledger.data.events import CharacterId
from plotledger.data.fights import DOWN
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.fights import commands
from plotledger.ledger.games.fights.foe_sheets import foe_row
from plotledger.ledger.games.fights.turn_order import fight_presenter, session_fight, turns_in
from plotledger.ledger.table.common_forms import cast_field
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, choices
from plotledger.ledger.table.game_table import Fighter, MakeForm
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.write.command import Command
from plotledger.projections.games.fights import Fight, FightCampaign

ADD_FOE = Link("Add a foe", "foe")
INITIATIVE = Link("Roll initiative", "initiative")
WORDS = {"foe": "An opponent, whose ratings only the GM can see."}
# The link beside a fighter: for the GM, to take his turn, and for a player, to act against him.
TurnLink = Callable[[SeatView, CharacterId], Link | None]


def fight_of(seat: SeatView, who: CharacterId) -> Fight:
    """The fight that someone is in, or else the latest fight."""
    fights = list(seat.view.state(FightCampaign).fights.values())
    return next((each for each in fights if who in each.fighters), (fights or [Fight([])])[-1])


def fighters(turn_link: TurnLink) -> Callable[[SeatView, int], list[Fighter]]:
    def rows(seat: SeatView, session: int) -> list[Fighter]:
        campaign = seat.view.state(FightCampaign)
        fight = campaign.fights.get(session, Fight([]))
        affected = (campaign.can_recover(who) or campaign.is_out(who) for who in fight.cast)
        if not (fight.foes or fight.initiative or any(affected)):
            return []
        view = seat.present.with_scores if seat.is_gm and fight.foes else seat.view
        seen, presenter = fight_presenter(view)
        return [
            Fighter(
                turn.character,
                str(turn.total or ""),
                turn.foe,
                turn.out,
                turn.state,
                presenter.figures(seen, who)[:1] if turn.foe and seat.is_gm else [],
                None if seat.seat.role == "guest" else turn_link(seat, who),
                Link(turn.character, "condition", {"character": who}) if seat.is_gm else None,
            )
            for who, turn in turns_in(view, fight).items()
        ]

    return rows


def link_against(seat: SeatView, who: CharacterId, label: str, form: str) -> Link | None:
    """A player's link for acting against a foe, if a character of hers is in his fight."""
    fight = fight_of(seat, who)
    own = next((each for each in seat.own if each in fight.cast), 0)
    return (
        Link(label, form, {"character": own, "target": who}) if own and who in fight.foes else None
    )


def _foe_choices(seat: SeatView, fight: Fight) -> list[Choice]:
    return [Choice(str(who), seat.view.name_of(who), "Foe") for who in fight.foes]


def fighter_field(seat: SeatView, label: str, arguments: Answers) -> Field:
    """A `cast_field` with the foes too."""
    field = cast_field(seat, label)
    found = [*_foe_choices(seat, fight_of(seat, arguments.number("character"))), *field.choices]
    return replace(field, choices=found, default=arguments.all("character"))


def target_field(seat: SeatView, who: CharacterId, label: str, arguments: Answers) -> Field:
    """A player is offered only the foes."""
    fight = fight_of(seat, who)
    cast = [Choice(str(each), seat.view.name_of(each)) for each in fight.cast if seat.is_gm]
    foes = _foe_choices(seat, fight)
    ranked = cast + foes if who in fight.foes else foes + cast
    found = [each for each in ranked if each.value != str(who)]
    return Field("target", label, "tiles", found, arguments.all("target"))


def or_nobody(field: Field) -> list[Field]:
    """Make a target optional. If there is nobody to choose, the field is left out."""
    found = [Choice("", "Nobody"), *field.choices]
    return [replace(field, choices=found, optional=True)] if field.choices else []


def target_in(seat: SeatView, answers: Answers) -> str:
    return seat.view.name_of(answers.number("target")) if answers.flag("target") else ""


def condition_form(*usual: str, links: Sequence[Link] = ()) -> MakeForm:
    """The GM's page for one fighter. `links` are the game's own forms about them."""

    def form(seat: SeatView, arguments: Answers) -> Form:
        who, name, view = seat.fighter(arguments)
        campaign, own = view.state(FightCampaign), {"character": who}
        ways = [replace(each, arguments=own) for each in (Link("Roll", "roll"), *links)]
        ways += [
            Link(f"No longer {each}", "recover", {**own, "condition": each})
            for each in campaign.conditions.get(who, ())
        ]
        ways += [Link("Recover fully", "recover", own)] * campaign.can_recover(who)
        if is_foe := who in campaign.foes:
            ways += [
                Link("Correct the ratings", "foe", {"entry": who}),
                Link("Add another like this", "foe", {"like": who}),
                Link("Remove from the fight", "remove-foe", own),
            ]

        def command(answers: Answers) -> Command:
            if not (condition := answers.text("other") or answers.text("condition")):
                raise BadValue("Choose a condition, or type one.")
            return commands.condition(name, condition, answers.flag("out"))

        return Form(
            title=name,
            button="Rule it",
            command=command,
            about=list(foe_row(view, who).blocks())[1:] if is_foe else [],
            fields=[
                Field("condition", "Condition", "tiles", choices(*usual, DOWN), optional=True),
                Field("other", "Or another", optional=True),
                Field("out", "They cannot act while it lasts", "switch"),
            ],
            links=ways,
        )

    return form


def _recover(seat: SeatView, arguments: Answers) -> Form:
    (_, name, _), condition = seat.fighter(arguments), arguments.text("condition")
    return Form(
        title=f"{name} is no longer {condition}" if condition else f"{name} recovers",
        button="Record it",
        command=lambda _: commands.recover(name, condition),
    )


def _remove(seat: SeatView, arguments: Answers) -> Form:
    _, name, _ = seat.fighter(arguments)
    return Form(
        title=f"{name} leaves the fight",
        button="Record it",
        command=lambda _: commands.remove_foes(name),
    )


def initiative_form(seat: SeatView, _: Answers) -> Form:
    number, fight = session_fight(seat.view)
    names = {f"die-{who}": seat.view.name_of(who) for who in fight.fighters}
    return Form(
        title=f"Initiative for session {number}",
        button="Roll",
        command=lambda answers: commands.roll_initiative(
            number, {name: answers.number(key) for key, name in names.items() if answers.flag(key)}
        ),
        about=["Type any die that was rolled at the table. The rest are rolled for you."],
        fields=[Field(key, name, "number", optional=True) for key, name in names.items()],
    )


GM_FORMS: dict[str, MakeForm] = {"recover": _recover, "remove-foe": _remove}
