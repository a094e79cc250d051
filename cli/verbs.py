"""The two kinds of command, and the options that all of each kind share."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from plotledger.cli.arguments import single_value
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.output import progress, show, show_receipt
from plotledger.ledger import (
    Command,
    Receipt,
    check_size,
    day_or_month_end,
    parse_day,
    parse_entry_number,
    parse_known_at,
)
from plotledger.ledger.reports import Report

JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object.")
NOTE = click.Option(["--note"], help="A remark to keep with the entry.")
DRY_RUN = click.Option(["--dry-run"], is_flag=True, help="Show the effect and write nothing.")
REASON = click.Option(["--reason"], default="", help="Why: for corrections and late entries.")
REPLACES = click.Option(
    ["--replaces"],
    type=parse_entry_number,
    metavar="N",
    help="Correct entry N. What you leave out stays. With batch or import, redo that whole run.",
)
ON = click.Option(
    ["--on"], type=parse_day, metavar="DATE", help="The date of play. Default: today."
)
DROP = click.Option(
    ["--drop"],
    multiple=True,
    metavar="NAME",
    help="With --replaces, take away this option or this thing on the sheet.",
)
AGAIN = click.Option(["--again"], is_flag=True, help="Write it, though the book already has it.")
NEW_NAME = click.Option(
    ["--new"], is_flag=True, help="Take the name as new, though it is like a known one."
)
AS_OF = click.Option(
    ["--as-of"],
    type=day_or_month_end,
    metavar="DATE|MONTH",
    help="Up to this date of play.",
)
KNOWN_AT = click.Option(
    ["--known-at"],
    type=parse_known_at,
    metavar="N|TIME",
    help="As the book stood at this entry or time.",
)
CHAT = click.Option(["--chat"], is_flag=True, help="Print messages that are ready for Discord.")
BALLOTS = click.Option(["--ballots"], is_flag=True, help="Show scores. Keep this private.")
WRITING = (NOTE, REASON, REPLACES, DRY_RUN, JSON)
READING = (AS_OF, KNOWN_AT, JSON)
DETAILS = ("on", "note", "reason", "replaces", "again", "new")
# So that a bare -5 is an amount.
SIGNED = {"ignore_unknown_options": True}


Options = dict[str, Any]


class ExtraArguments(click.UsageError):
    def __init__(self, extra: list[str], context: click.Context) -> None:
        super().__init__(f"This command has no use for the extra {' '.join(extra)!r}.", context)
        self.extra = extra


class StrictCommand(click.Command):
    """Click's own error for a surplus argument can be told from others only by its words."""

    allow_extra_args = True

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(context, args)
        if extra and not context.resilient_parsing:
            raise ExtraArguments(extra, context)
        return extra


class Verb(StrictCommand):
    """A command with an example, and shared options after its own."""

    def __init__(
        self, name: str, example: str, shared: tuple[click.Option, ...] = (), **settings: Any
    ) -> None:
        lines = "\n".join(f"  plotledger {line}" for line in example.splitlines())
        super().__init__(name, epilog=f"\b\nExample:\n{lines}", **settings)
        self.params += shared
        self.shared = shared


class Write(Verb):
    """Its function makes a `Command` from the options that were typed, and gets no others."""

    def __init__(
        self,
        name: str,
        dated: bool = True,
        correctable: bool = True,
        slow: bool = False,
        extras: tuple[click.Option, ...] = (),
        needs: tuple[str, ...] = (),
        size: Callable[[Options], int] = lambda _: 1,
        advice: Callable[[Receipt], Iterable[str]] = lambda _: (),
        **settings: Any,
    ) -> None:
        shared = (each for each in WRITING if correctable or each is not REPLACES)
        super().__init__(name, shared=(*extras, *[ON] * dated, *shared), **settings)
        self._slow, self.advice = slow, advice
        # What only a correction may leave out.
        self._needs = [each for each in self.params if each.name in needs]
        # `--drop with` means the field that `--with` fills, which has another name.
        single = (each for each in self.params if each.callback is single_value)
        self._fields = {each.opts[0].lstrip("-"): each.name for each in single}
        # How many entries the options call for, so that too many are refused at once.
        self.size = size

    def build(self, options: Options) -> Command:
        assert self.callback
        check_size(self.size(options))
        typed = {key: value for key, value in options.items() if value is not None and value != ()}
        details = {key: typed.pop(key) for key in DETAILS if key in typed}
        for needed in () if "replaces" in details else self._needs:
            if needed.name not in typed:
                raise click.MissingParameter(param=needed)
        if "drop" in typed:
            typed["drop"] = [self._fields.get(each.lstrip("-"), each) for each in typed["drop"]]
        for name in "dry_run", "as_json", "chat":
            typed.pop(name, None)
        command: Command = self.callback(**typed)
        return command.using(**details)

    def invoke(self, context: click.Context) -> None:
        chosen = chosen_ledger(context)
        options = chosen.options(context)
        with progress(f"Running {self.name}", shown=self._slow):
            receipt = chosen.write(self.build(options), dry_run=options["dry_run"])
        show_receipt(receipt, as_json=wants_json(), advice=self.advice(receipt))


class Read(Verb):
    """Its function takes a `View`, and returns a `Report` unless it prints by itself."""

    def __init__(self, name: str, extras: tuple[click.Option, ...] = (), **settings: Any) -> None:
        super().__init__(name, shared=(*extras, *READING), **settings)

    def invoke(self, context: click.Context) -> None:
        assert self.callback
        chosen = chosen_ledger(context)
        options, ledger = dict(chosen.options(context)), chosen.ledger
        as_json, as_chat = options.pop("as_json"), options.pop("chat", False)
        view = ledger.read(as_of=options.pop("as_of"), known_at=options.pop("known_at"))
        if report := self.callback(view, **options):
            show(report, as_json=as_json, as_chat=as_chat)


def wants_json() -> bool:
    return bool(click.get_current_context().params["as_json"])


def wants_chat() -> bool:
    return bool(click.get_current_context().params.get("chat"))


def writes(
    name: str, example: str, cls: type[Write] = Write, **settings: Any
) -> Callable[[Callable[..., Command]], Write]:
    return click.command(name, cls=cls, example=example, **settings)


def reads(
    name: str, example: str, *extras: click.Option
) -> Callable[[Callable[..., Report | None]], Read]:
    return click.command(name, cls=Read, example=example, extras=extras)


def does(name: str, example: str, *shared: click.Option) -> Callable[[Callable[..., None]], Verb]:
    """A command that needs no open ledger, or opens it in its own way."""
    return click.command(name, cls=Verb, example=example, shared=shared)


def group(name: str, help: str, *commands: click.Command) -> click.Group:
    return click.Group(name, list(commands), help=help, epilog=commands[0].epilog)
