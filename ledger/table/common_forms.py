"""The forms of every game, and the parts that each game makes its own from."""

from collections.abc import Callable, Sequence

from plotledger.data.events import SessionHeld, Voided
from plotledger.ledger import commands
from plotledger.ledger.read.players import Players
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, choices
from plotledger.ledger.table.game_table import MakeForm
from plotledger.ledger.table.inbox_forms import (
    approve_form,
    decline_form,
    dispute_form,
    settle_form,
    withdraw_form,
)
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.typed_values import parse_day
from plotledger.ledger.text.words import counted
from plotledger.ledger.write.command import Command


def cast_field(
    seat: SeatView, label: str, *, many: bool = False, default: Sequence[int] = ()
) -> Field:
    """A choice among the characters in play, with those at the table first."""
    cast = seat.view.campaign.characters
    found = [
        Choice(str(who), cast[who].name, cast[who].player)
        for who in sorted(cast, key=lambda who: not seat.is_playing(who))
        if not cast[who].retired or who in default
    ]
    return Field("who", label, "ticks" if many else "tiles", found, list(map(str, default)))


def chosen(seat: SeatView, answers: Answers) -> list[str]:
    """The names that a `cast_field` was answered with."""
    return [seat.view.name_of(int(who)) for who in answers.all("who")]


def purchase_form(title: str, command: Callable[[Answers], Command], *fields: Field) -> Form:
    """Its price is shown before it is bought or asked for."""
    return Form(
        title=title, button="Buy it", command=command, fields=fields, review=True, then="sheet"
    )


def _session(seat: SeatView, arguments: Answers) -> Form:
    """Start a session, by default with the last one's cast. Given `session`, change that one."""
    sessions = seat.present.sessions
    number = arguments.number("session") or sessions.latest()
    last = seat.live(sessions[number].entry) if number else None
    held = last.event if last and isinstance(last.event, SessionHeld) else SessionHeld(0, ())
    cast = seat.view.campaign.characters
    old = last if arguments.flag("session") else None
    default = [who for who in held.characters if old or not cast[who].retired]
    same_fight = Field(
        "same_fight",
        "The last fight goes on",
        "switch",
        default=["1"] if old and held.same_fight else [],
        hint="With its foes, its order and everyone's conditions.",
    )

    def command(answers: Answers) -> Command:
        made = commands.add_session(
            *chosen(seat, answers),
            title=answers.text("title"),
            guests=answers.number("guests"),
            same_fight=answers.flag("same_fight"),
        ).using(on=answers.parsed("on", parse_day))
        if old:
            return made.using(replaces=old.original, reason="The session was changed")
        return made.using(reason="Added afterwards" if answers.flag("on") else "")

    return Form(
        title=f"Change session {number}" if old else "Start tonight's session",
        button="Save" if old else "Start the session",
        command=command,
        fields=[
            cast_field(seat, "Who came?", many=True, default=default),
            Field("title", "Title", default=[held.title] if old else [], optional=True),
            *[same_fight] * bool(seat.view.game.has_fights and number),
            Field(
                "guests",
                "Guests",
                "number",
                default=[str(held.guests)] if old and held.guests else [],
                hint="Others at the table, who have no character. Each can be given a link.",
                folded=True,
            ),
            Field("on", "Date", "date", hint="For a session that was not today.", folded=True),
        ],
    )


def _grant(seat: SeatView, _: Answers) -> Form:
    def command(answers: Answers) -> Command:
        name = chosen(seat, answers)[0]
        return commands.grant(name, answers.number("amount"), reason=answers.text("reason"))

    return Form(
        title=f"Give or take {seat.view.game.currency}",
        button="Record it",
        command=command,
        fields=[
            cast_field(seat, "Who?"),
            Field("amount", "Amount", hint="A minus sign takes it away."),
            Field("reason", "What for?"),
        ],
        links=[Link("Pass it from one character to another", "transfer")],
        review=True,
    )


def _transfer(seat: SeatView, _: Answers) -> Form:
    view = seat.view
    givers = [
        Choice(str(who), f"{each.name} ({view.campaign.accounts[who].balance})")
        for who, each in view.campaign.characters.items()
    ]

    def command(answers: Answers) -> Command:
        return commands.transfer(
            view.name_of(answers.number("giver")),
            chosen(seat, answers)[0],
            answers.number("amount"),
            answers.flag("net_worth"),
            reason=answers.text("reason"),
        )

    return Form(
        title=f"Pass {view.game.currency} to another character",
        button="Record it",
        command=command,
        fields=[
            Field("giver", "From", "list", givers),
            cast_field(seat, "To"),
            Field("amount", "Amount", "number"),
            Field("reason", "What for?"),
            Field("net_worth", f"{view.game.net_worth} moves too", "switch"),
        ],
        review=True,
    )


def _rename_player(seat: SeatView, _: Answers) -> Form:
    players = sorted(Players(seat.view.campaign).current)
    return Form(
        title="Rename a player",
        button="Rename",
        command=lambda answers: commands.rename_player(
            answers.text("player"), answers.text("name")
        ),
        about=["Her dice, ballots, link and requests stay hers."],
        fields=[Field("player", "Who?", "tiles", choices(*players)), Field("name", "New name")],
    )


def _undo(seat: SeatView, arguments: Answers) -> Form:
    """`entry` is the version that the GM saw, so that no later one is undone by mistake."""
    number, history = arguments.number("entry"), seat.view.history
    line = seat.pages.line(number)
    version = history.entry(number)
    others = sum(not each.automatic for each in history.commit_of(number)) - 1
    ways = []
    if others > 0 or version.replaces:
        more = f"With {counted(others, 'other entry', 'other entries')}" if others > 0 else ""
        ways.append(Choice("commit", "Undo the last change to it", more))
    if not isinstance(version.event, Voided):
        ways.append(Choice("entry", "Strike out this entry", "It stays on the record, struck out"))

    def command(answers: Answers) -> Command:
        made = commands.void(number, commit=answers.text("how") == "commit")
        return made.using(reason=answers.text("reason"))

    # A whole script is never the default.
    default = ways[0] if others < 3 else ways[-1]
    return Form(
        title=f"Undo entry {line.number}",
        button="Undo it",
        command=command,
        about=[
            line.text,
            *["Rolls of that night are not undone with it."] * (line.kind == "session"),
        ],
        fields=[
            Field("how", "How?", "tiles", ways, [default.value]),
            Field("reason", "Why?", default=["A slip"]),
        ],
        review=True,
        then="entry",
    )


FORMS: dict[str, MakeForm] = {"dispute": dispute_form, "withdraw": withdraw_form}
GM_FORMS: dict[str, MakeForm] = {
    "session": _session,
    "grant": _grant,
    "transfer": _transfer,
    "rename-player": _rename_player,
    "approve": approve_form,
    "decline": decline_form,
    "settle": settle_form,
    "undo": _undo,
}
