"""A fight on the command line: foes, conditions and the order of play."""

import shlex
from collections.abc import Callable
from typing import Any

import click

from plotledger.cli.arguments import (
    CHARACTER,
    character_argument,
    flag,
    named,
    pairs_option,
    session_option,
    single_option,
    stacked,
)
from plotledger.cli.verbs import CHAT, DROP, Write, group, reads, wants_chat, writes
from plotledger.ledger import Command, Receipt, View, parse_int
from plotledger.ledger.games.fights import commands, refusals, reports
from plotledger.ledger.reports import Report


def _after_adding(receipt: Receipt) -> list[str]:
    name = shlex.quote(receipt.name_of(receipt.entries[0].original))
    return [f"The ratings are private. To see them: foe show {name}"] * (not receipt.dry_run)


def adds_foe(
    example: str, *ratings: Callable[[Any], Any]
) -> Callable[[Callable[..., Command]], Write]:
    """Makes a game's `foe add`, with these options for its ratings."""
    like = "Start from another foe's ratings, of this fight or an old one."
    options = stacked(
        click.argument("name", required=False),
        *ratings,
        click.option("--like", metavar="FOE", help=like),
        session_option,
    )
    summary = "Add an opponent to a session's fight, with private ratings."
    write = writes(
        "add", example, help=summary, extras=(DROP,), needs=("name",), advice=_after_adding
    )
    return lambda command: write(options(command))


def target_option(help: str) -> Callable[[Any], Any]:
    return single_option("--against", help, "target", type=CHARACTER, metavar="CHARACTER")


@writes("remove", "foe remove Brute 'Thug 2'")
@character_argument("names", metavar="FOE...", nargs=-1, required=True)
def remove(names: tuple[str, ...]) -> Command:
    """Take foes out of the fight. They all leave when it ends."""
    return commands.remove_foes(*names)


@reads("show", "foe show\nfoe show Brute")
@character_argument("name", metavar="[FOE]", required=False)
@session_option
def show(view: View, name: str | None, session: int | None) -> Report:
    """Show the ratings and health of a fight's foes. Keep this private."""
    return reports.foes(view, name, session)


def foes(add: Write) -> click.Group:
    return group("foe", "Add, show or remove an opponent.", add, show, remove)


@writes("condition", "condition Brute stunned --out\ncondition Volt down", extras=(DROP,))
@character_argument()
@click.argument("condition")
@flag("--out", help="They cannot act while it lasts, as with `down`.")
def condition(**typed: Any) -> Command:
    """Rule that a character or a foe is stunned, say.

    CONDITION is any word. It shows on the sheet and in the order until `recover`, or until the
    fight ends.
    """
    return commands.condition(**typed)


@writes("recover", "recover Brute stunned")
@character_argument()
@click.argument("condition", required=False)
def recover(**typed: Any) -> Command:
    """End a condition, or all of them and any exhaustion."""
    return commands.recover(**typed)


@writes("initiative", "initiative --die Nova=4")
@session_option
@pairs_option(
    "--die", "dice", parse_int, "CHARACTER=N", "A die from the table. The program rolls the rest."
)
def initiative(session: int | None = None, dice: tuple[tuple[str, int], ...] = ()) -> Command:
    """Roll initiative for a session's characters and foes."""
    return commands.roll_initiative(session, named(dice, "character"))


@reads("order", "order --session 3", CHAT)
@session_option
def order(view: View, session: int | None) -> Report:
    """List who is in the fight, in order, and in what state."""
    return reports.order(view, session, for_players=wants_chat())


def way_out(refusal: Exception) -> str:
    match refusal:
        case refusals.FoeNameTaken():
            return (
                f"Choose another name, or correct that one with --replaces {refusal.entry} "
                "--reason TEXT."
            )
        case refusals.NoFight():
            return "Check --session and --on."
        case refusals.NothingToRecoverFrom():
            return "See `plotledger order`."
    return ""
