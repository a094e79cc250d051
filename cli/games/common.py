"""The commands that several games, but not all, have."""

from collections.abc import Callable

import click

from plotledger.cli.arguments import character_argument, pairs_option, session_option, whole, wholes
from plotledger.cli.games import Names, face_of
from plotledger.cli.output import Block, Detail, Heading, Report, Table
from plotledger.cli.restatements import restatement_report
from plotledger.cli.verbs import reads, writes
from plotledger.cli.wording import describe, itemised, signed, with_remarks
from plotledger.data.events import CharacterId, InitiativeRolled, Spend
from plotledger.ledger import Command, View, commands
from plotledger.ledger.dates import checked_month
from plotledger.ledger.games.initiative import roll_initiative
from plotledger.projections.statements import statements

dice_option = click.option(
    "--dice", type=wholes, metavar="A,B,...", help="The faces. Default: the program rolls."
)


@writes("spend", "spend Nova 1 'a hint'")
@character_argument()
@click.argument("amount", type=whole)
@click.argument("purpose")
def spend(character: str, amount: int, purpose: str) -> Command:
    """Spend at a price that the GM names."""
    return commands.spend(character, amount, purpose)


@writes("initiative", "initiative --die Nova=4")
@session_option
@pairs_option(
    "--die", "dice", whole, "CHARACTER=N", "A die from the table. The program rolls the rest."
)
def initiative(session: int | None, dice: tuple[tuple[str, int], ...]) -> Command:
    """Roll initiative, and list a session's characters in order."""
    return roll_initiative(session, dict(dice))


def initiative_text(
    event: InitiativeRolled, names: Names, shown: Callable[[int], str] = str
) -> str:
    order = sorted(
        zip(event.totals, event.characters, event.dice, strict=False), key=lambda each: -each[0]
    )
    turns = (f"{names(who)} {shown(total)} (rolled {die})" for total, who, die in order)
    return f"Initiative: {', '.join(turns)}"


def order_command(
    base: Callable[[View, CharacterId], int | None], shown: Callable[[int], int | str] = int
) -> click.Command:
    @reads("order", "order --session 3")
    @session_option
    def order(view: View, session: int | None) -> Report:
        """List a session's characters by initiative, before the die."""
        number, held = view.session(session)
        bases = {view.name_of(who): base(view, who) for who in held.players}
        found = [
            {"character": name, "initiative": None if value is None else shown(value)}
            for name, value in sorted(bases.items(), key=lambda each: -(each[1] or 0))
        ]
        rows = [(each["character"], each["initiative"] or "-") for each in found]
        heading = Heading(f"Session {number}, before the die")
        table = Table(("Character", ">Initiative"), rows)
        return Report({"session": number, "order": found}, [heading, table])

    return order


@reads("explain", "explain Nova 2026-03")
@character_argument()
@click.argument("month")
def explain(view: View, character: str, month: str) -> Report:
    """Itemise a character's month, and how it was restated."""
    who, month, face = view.character(character), checked_month(month), face_of(view.game.name)
    rows = statements(view.through(month).timeline(since=month), only=who)[who]
    change = sum(row.change for row in rows)
    blocks: list[Block] = [
        Heading(f"{view.name_of(who)}, {month}: {signed(change)} {view.game.currency}")
    ]
    lines, restated = [], []
    for row in rows:
        text = with_remarks(
            describe(row.entry, face, view.name_of), row.entry, view.purpose(row.entry)
        )
        event = row.entry.event
        items = f"{itemised(event.price)}. " if isinstance(event, Spend) else ""
        history = restatement_report(view, who, view.versions.of(row.entry.original))
        line = {"entry": row.entry.original, "description": text, "amount": row.change}
        lines.append(line | {"event": face.data(event)} | history.data)
        source = f"{items}Entry {row.entry.original}, {row.entry.on}."
        blocks += [f"{signed(row.change):>3} {text}", Detail(source)]
        restated += list(history.blocks)
    return Report(
        {"character": view.name_of(who), "month": month, "total": change, "lines": lines},
        [*blocks, *restated],
    )
