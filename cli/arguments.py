"""How the values typed on a command line are read."""

import os
import re
import shlex
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import lru_cache
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from plotledger.cli.dates import either, possible_orders, reading
from plotledger.cli.desk import desk_of
from plotledger.cli.output import safe
from plotledger.ledger import Ledger, Refusal
from plotledger.ledger.dates import checked_month, last_day
from plotledger.ledger.names import checked_names, starting_with

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
LONGEST_RUN = 100_000


def whole(text: str) -> int:
    if not re.fullmatch(r"[-+−]?[0-9]{1,10}", text.strip()):
        raise ValueError(f"{text[:40]!r} is not one whole number of at most 10 digits.")
    return int(text.replace("−", "-"))


def wholes(text: str) -> tuple[int, ...]:
    return tuple(whole(part) for part in re.split(r"[,;\s]+", text) if part)


def entry_number(text: str) -> int:
    return whole(text.removeprefix("#"))


def entry_numbers(text: str) -> range:
    """One entry, or a run as the ledger prints it: 11-14."""
    first, _, last = text.partition("-")
    numbers = range(entry_number(first), entry_number(last or first) + 1)
    if not 0 < len(numbers) <= LONGEST_RUN:
        raise ValueError(f"a run goes upward, over at most {LONGEST_RUN:,} entries.")
    return numbers


def scores(text: str) -> tuple[int, ...]:
    if len(found := wholes(text)) != 3:
        raise ValueError("a ballot is three scores, such as 3,4,2.")
    return found


def d100(text: str) -> int:
    return 100 if text.strip() in ("00", "000") else whole(text)


def moment(text: str) -> datetime:
    orders = possible_orders([text := text.strip()])
    if len(orders) > 1:
        raise ValueError(f"{text!r} could be {either(orders)}. Write it like 2026-03-31.")
    if not (only := reading(text, orders[0])) or re.fullmatch(r"[0-9.]{1,7}", text):
        raise ValueError(f"{text!r} is not a date. Write it like 2026-03-31.")
    return only


@lru_cache
def day(text: str) -> date:
    return moment(text).date()


def is_month(text: str) -> bool:
    return re.fullmatch(r"[0-9]{4}[-/.][0-9]{1,2}", text) is not None


def day_or_month_end(text: str) -> date:
    return last_day(checked_month(text)) if is_month(text) else day(text)


def day_or_month_start(text: str) -> date:
    return day_or_month_end(text).replace(day=1) if is_month(text) else day(text)


def knowledge(text: str) -> int | date:
    """An entry number, a time, or a whole day."""
    if text.removeprefix("#").isdecimal():
        return entry_number(text)
    return moment(text) if ":" in text else day_or_month_end(text)


def pair(value: Callable[[str], T]) -> Callable[[str], tuple[str, T]]:
    def parse(text: str) -> tuple[str, T]:
        name, sign, rest = text.rpartition("=")
        if not sign or not name.strip():
            raise ValueError(f"write {text!r} as NAME=VALUE.")
        return name.strip(), value(rest.strip())

    return parse


def named(pairs: Iterable[tuple[str, T]], what: str) -> dict[str, T]:
    pairs = list(pairs)
    checked_names((name for name, _ in pairs), what)
    return dict(pairs)


def choice(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


def _complete(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    try:
        # Click has closed the desk's own ledger by now.
        with Ledger(desk_of(context).location) as ledger:
            names = [safe(each.name) for each in ledger.book().latest.characters.values()]
    except Refusal:
        return []
    # Other shells quote a completion themselves.
    quote = shlex.quote if os.environ.get("_PLOTLEDGER_COMPLETE", "").startswith("bash") else str
    return [
        CompletionItem(quote(name)) for name in (starting_with(typed, names) if typed else names)
    ]


def character_argument(name: str = "character", **settings: Any) -> Callable[[F], F]:
    return click.argument(name, shell_complete=_complete, **settings)


def character_option(*names: str, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, metavar="CHARACTER", shell_complete=_complete, **settings)


def number_option(name: str, help: str, **settings: Any) -> Callable[[F], F]:
    return click.option(name, type=whole, metavar="N", help=help, **settings)


def single_option(name: str, help: str, absent: object = None, **settings: Any) -> Callable[[F], F]:
    """For options that look repeatable, where click would drop all but the last unseen."""

    def single(_context: click.Context, _option: click.Parameter, given: tuple[T, ...]) -> object:
        if len(given) > 1:
            raise click.UsageError(f"Give {name} only once.")
        return given[0] if given else absent

    return click.option(name, help=help, multiple=True, callback=single, **settings)


def flag(*names: str, help: str) -> Callable[[F], F]:
    return click.option(*names, is_flag=True, help=help)


def pairs_option(
    name: str, target: str, value: Callable[[str], object], metavar: str, help: str
) -> Callable[[F], F]:
    return click.option(name, target, type=pair(value), multiple=True, metavar=metavar, help=help)


def only_with(kind: str, allowed: Iterable[str], **given: object) -> None:
    """Refuse the options that do not apply to this kind of purchase."""
    for name, value in given.items():
        if value is not None and value is not False and name not in allowed:
            raise click.UsageError(f"--{name.replace('_', '-')} does not go with {kind}.")


player_option = click.option("--player", required=True, metavar="PLAYER", help="Who plays them.")
session_option = number_option("--session", "The session. Default: the latest.")
