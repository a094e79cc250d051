"""How the values typed on a command line are read."""

import os
import shlex
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import click

from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.ledger import (
    Ledger,
    Refusal,
    checked_names,
    parse_entry_number,
    parse_int,
    parse_ints,
    reports,
    starting_with,
)
from plotledger.ledger.reports import safe

LONGEST_RUN = 100_000
# The type of every value that names a character, by which the table prompt knows them.
CHARACTER = click.types.StringParamType()


def entry_numbers(text: str) -> range:
    """One entry, or a run as the ledger prints it: 11-14."""
    first, _, last = text.partition("-")
    numbers = range(parse_entry_number(first), parse_entry_number(last or first) + 1)
    if not 0 < len(numbers) <= LONGEST_RUN:
        raise ValueError(f"a run goes upward, over at most {LONGEST_RUN:,} entries.")
    return numbers


def scores(text: str) -> tuple[int, ...]:
    if len(found := parse_ints(text)) != 3:
        raise ValueError("a ballot is three scores, such as 3,4,2.")
    return found


def pair[T](value: Callable[[str], T]) -> Callable[[str], tuple[str, T]]:
    def parse(text: str) -> tuple[str, T]:
        name, sign, rest = text.rpartition("=")
        if not sign or not name.strip():
            raise ValueError(f"write {text!r} as NAME=VALUE.")
        return name.strip(), value(rest.strip())

    return parse


def named[T](pairs: Iterable[tuple[str, T]], what: str) -> dict[str, T]:
    pairs = list(pairs)
    checked_names((name for name, _ in pairs), what)
    return dict(pairs)


def choice(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def _complete(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    try:
        # Click has closed the chosen ledger by now.
        with Ledger(chosen_ledger(context).location) as ledger:
            names = [safe(each.name) for each in reports.standings(ledger.read()).characters]
    except Refusal:
        return []
    # Other shells quote a completion themselves.
    quote = shlex.quote if os.environ.get("_PLOTLEDGER_COMPLETE", "").startswith("bash") else str
    return [quote(name) for name in (starting_with(typed, names) if typed else names)]


def character_argument[F: Callable[..., Any]](
    name: str = "character", **settings: Any
) -> Callable[[F], F]:
    return click.argument(name, type=CHARACTER, shell_complete=_complete, **settings)


def character_option[F: Callable[..., Any]](*names: str, **settings: Any) -> Callable[[F], F]:
    return click.option(
        *names, type=CHARACTER, metavar="CHARACTER", shell_complete=_complete, **settings
    )


def number_option[F: Callable[..., Any]](name: str, help: str, **settings: Any) -> Callable[[F], F]:
    return click.option(name, type=parse_int, metavar="N", help=help, **settings)


def single_value(_: click.Context, option: click.Parameter, given: tuple[Any, ...]) -> object:
    if len(given) > 1:
        raise click.UsageError(f"Give {option.opts[0]} only once.")
    return given[0] if given else None


def single_option[F: Callable[..., Any]](
    name: str, help: str, *target: str, **settings: Any
) -> Callable[[F], F]:
    """For options that look repeatable, where click would drop all but the last unseen."""
    return click.option(name, *target, help=help, multiple=True, callback=single_value, **settings)


def flag[F: Callable[..., Any]](*names: str, help: str) -> Callable[[F], F]:
    return click.option(*names, is_flag=True, default=None, help=help)


def pairs_option[F: Callable[..., Any]](
    name: str, target: str, value: Callable[[str], object], metavar: str, help: str
) -> Callable[[F], F]:
    return click.option(name, target, type=pair(value), multiple=True, metavar=metavar, help=help)


def stacked(*options: Callable[[Any], Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Several options as one decorator, for the commands that share them."""
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)


def only_with(kind: str, allowed: Iterable[str], given: Iterable[str]) -> None:
    """Refuse the options that do not apply to this kind of purchase."""
    if others := [name for name in given if name not in allowed]:
        raise click.UsageError(f"--{others[0].replace('_', '-')} does not go with {kind}.")


player_option = click.option(
    "--player", metavar="PLAYER", help="Who plays them. Only a correction may leave it out."
)
session_option = number_option("--session", "The session. Default: the latest.")
dice_option = click.option(
    "--dice", type=parse_ints, metavar="A,B,...", help="The faces. Default: the program rolls."
)
